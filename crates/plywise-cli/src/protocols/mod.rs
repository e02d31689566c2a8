//! The engine protocols, from both ends. They know a game only by its catalogue entry.

mod conversation;
mod gomocup;
mod gtp;
mod gtp_time;
mod outside;
mod process;
mod spelling;
mod uci;

use std::time::Duration;

use plywise_service::options::Resources;
use plywise_service::session::Session;
use plywise_service::{Catalogue, GameOptions, Protocol};

pub(crate) use outside::Program;

use conversation::converse;

/// What an engine begins with. The GUI may change it.
#[derive(Clone)]
pub(crate) struct Setting<'a> {
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) game: &'a str,
    pub(crate) options: GameOptions,
    pub(crate) resources: Resources,
    /// For each move, where the protocol names none.
    pub(crate) time: Duration,
    pub(crate) lag: Duration,
}

impl Setting<'_> {
    fn session(&self) -> plywise_service::Result<Box<dyn Session>> {
        Ok(self.catalogue.open(self.game, &self.options)?.session(self.resources.clone(), false))
    }
}

/// Answers a GUI until it quits.
pub(crate) fn serve(setting: Setting<'_>) -> anyhow::Result<()> {
    let session = setting.session()?;
    Ok(match setting.catalogue.protocol(setting.game) {
        Protocol::Uci => converse(uci::Uci::new(session, setting)),
        Protocol::Gtp { board_size } => converse(gtp::Gtp::new(session, board_size, setting)),
        Protocol::Gomocup(stones) => converse(gomocup::Gomocup::new(stones, setting)),
    }?)
}

//! The file: a line of JSON, the weights as little-endian `i16`, and an XXH64 of both.

use std::collections::BTreeMap;

use plywise::{Features, Game};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::Error;
use crate::network::{HIDDEN, Network, Row};

const FORMAT: u64 = 1;
const KIND: &str = "plywise weights";

/// The network after some of the training.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The games of self-play so far.
    pub games: u64,
    /// The time so far. A file counts only the runs that time limited, so that a seed gives the
    /// same bytes.
    pub seconds: f64,
    /// Against the untrained start: the sum of the gains from one best checkpoint to the next.
    pub elo: f64,
    /// Whether it was kept, as the best so far.
    pub best: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Header {
    format: u64,
    kind: String,
    game: String,
    options: BTreeMap<String, String>,
    features: usize,
    words: usize,
    hidden: usize,
    scale: f32,
    offsets: [f32; 2],
    curve: Vec<Checkpoint>,
}

/// A trained network, with what it is for and how it was learnt.
#[derive(Clone)]
#[non_exhaustive]
pub struct Weights {
    /// The name of the game.
    pub game: String,
    /// Those of its options that were given, such as a size.
    pub options: BTreeMap<String, String>,
    /// The learning curve. The network is that of the last checkpoint that is `best`.
    pub curve: Vec<Checkpoint>,
    pub(crate) features: usize,
    pub(crate) network: Network,
}

impl Weights {
    /// The game and its options, in words.
    pub fn title(&self) -> String {
        self.options
            .iter()
            .fold(self.game.clone(), |text, (name, value)| format!("{text} ({name} {value})"))
    }

    /// The evaluation, for the game of `position`.
    ///
    /// # Errors
    /// That game has other features.
    pub fn network_for(&self, position: &impl Game) -> Result<Network, Error> {
        let mut features = Features::default();
        let ours = features.describe(position, 0).count();
        match (ours, 64 * features.words().len()) == (self.features, self.network.0.inputs.len()) {
            true => Ok(self.network.clone()),
            false => Err(Error::OtherGame { game: self.title(), theirs: self.features, ours }),
        }
    }

    /// The content of a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let layers = &*self.network.0;
        let header = Header {
            format: FORMAT,
            kind: KIND.into(),
            game: self.game.clone(),
            options: self.options.clone(),
            features: self.features,
            words: layers.inputs.len() / 64,
            hidden: HIDDEN,
            scale: layers.scale,
            offsets: layers.offsets,
            curve: self.curve.clone(),
        };
        let mut bytes = serde_json::to_vec(&header).unwrap_or_default();
        bytes.push(b'\n');
        let rows = layers.inputs.iter().chain([&layers.bias]).chain(&layers.heads);
        bytes.extend(rows.flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(XxHash64::oneshot(0, &bytes).to_le_bytes());
        bytes
    }

    /// Reads the content of a file, which a program may hold by `include_bytes!`.
    ///
    /// # Errors
    /// It is no such file, or is damaged, or is of a later format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let opening = String::from_utf8_lossy(&line[..line.len().min(64)]);
        let format = opening
            .strip_prefix(r#"{"format":"#)
            .and_then(|it| it.split_once(&format!(r#","kind":"{KIND}""#)));
        match format.and_then(|it| it.0.parse().ok()).ok_or(Error::NotWeights)? {
            FORMAT => Self::of_format_1(bytes, line).ok_or(Error::Damaged),
            later => Err(Error::LaterFormat(later)),
        }
    }

    fn of_format_1(bytes: &[u8], line: &[u8]) -> Option<Self> {
        let (content, sum) = bytes.split_last_chunk()?;
        let Header { game, options, features, words, hidden, scale, offsets, curve, .. } =
            serde_json::from_slice(line).ok()?;
        let (rows, rest) = content.get(line.len() + 1..)?.as_chunks::<{ 2 * HIDDEN }>();
        let row = |bytes: &[u8; 2 * HIDDEN]| {
            Row(std::array::from_fn(|at| i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]])))
        };
        let (inputs, [bias, first, second]) = rows.split_last_chunk()?;
        let is_whole =
            rest.is_empty() && hidden == HIDDEN && Some(inputs.len()) == words.checked_mul(64);
        let network = Network::new(
            inputs.iter().map(row).collect(),
            row(bias),
            [first, second].map(row),
            offsets,
            scale,
        );
        (is_whole && XxHash64::oneshot(0, content) == u64::from_le_bytes(*sum)).then_some(Self {
            game,
            options,
            curve,
            features,
            network,
        })
    }
}

//! Running an experiment, unless it would cost too much.

use plywise_lab::experiment::{Error, Forecast, Runner};

use super::options::RunOptions;
use crate::error::require;
use crate::options::all_cores;
use crate::{Context, Event, Message, Result};

const NOTABLE_SECONDS: f64 = 30.0;
const MOST_SECONDS: f64 = 3600.0;
const MOST_BYTES: f64 = 8e9;

impl RunOptions {
    pub(super) fn run<T>(
        &self,
        forecast: Forecast,
        context: &Context<'_>,
        experiment: impl FnOnce(&Runner<'_>) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        self.announce(forecast, context)?;
        let count = |finished, all| (context.listen)(Event::Count(finished, all));
        Ok(experiment(
            &Runner::new().threads(self.threads).cancel(&context.cancel).progress(&count),
        )?)
    }

    fn announce(&self, forecast: Forecast, context: &Context<'_>) -> Result<()> {
        let threads = self.threads.unwrap_or(all_cores()).min(forecast.trials);
        let seconds = forecast.seconds / threads.min(all_cores()) as f64;
        let bytes = forecast.bytes * threads as f64;
        let is_too_much = seconds > MOST_SECONDS || bytes > MOST_BYTES;
        let memory = if bytes > 1e9 { format!(" and {:.1} GB", bytes / 1e9) } else { "".into() };
        let cost = format!("this experiment would take roughly {}{memory}", span(seconds));
        let remedy = format!("{cost}; ask for less depth or a smaller sample, or start it with ");
        require(self.force || !is_too_much, Message::from(remedy).option("force"))?;
        if is_too_much || seconds > NOTABLE_SECONDS {
            context.notice(format!("note: {}", cost.replace("would", "will")));
        }
        Ok(())
    }
}

fn span(seconds: f64) -> String {
    let units = [("years", 3.156e7), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let unit = units.into_iter().find(|unit| seconds >= 2.0 * unit.1);
    let (name, length) = unit.unwrap_or(("seconds", 1.0));
    match seconds / length {
        count @ ..1e6 => format!("{count:.0} {name}"),
        count => format!("{count:.0e} {name}"),
    }
}

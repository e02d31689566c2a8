//! What many results add up to.

use std::fmt;

use plywise_service::analysis::Earlier;
use plywise_service::counted;
use plywise_service::session::Row;

use super::work;
use crate::Status;

#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub(crate) positions: u64,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    checked: u64,
    pub(crate) differences: u64,
    pub(crate) bad_lines: u64,
}

impl Totals {
    pub(crate) fn add(&mut self, row: &Row) {
        self.count(row.nodes, row.seconds, row.agrees);
    }

    pub(crate) fn add_saved(&mut self, row: &Earlier) {
        match row.error {
            Some(_) => self.bad_lines += 1,
            None => self.count(row.nodes, row.seconds, row.agrees),
        }
    }

    fn count(&mut self, nodes: u64, seconds: f64, agrees: Option<bool>) {
        self.positions += 1;
        self.nodes = self.nodes.saturating_add(nodes);
        self.seconds += seconds;
        self.checked += u64::from(agrees.is_some());
        self.differences += u64::from(agrees == Some(false));
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Self { bad_lines: 1.., .. } => Status::BadInput,
            Self { differences: 1.., .. } => Status::Differs,
            _ => Status::Done,
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", counted(self.positions, "position"), work(self.nodes, self.seconds))?;
        if self.checked > 0 {
            write!(f, ", {} of {} as expected", self.checked - self.differences, self.checked)?;
        }
        if self.bad_lines > 0 {
            write!(f, ", {}", counted(self.bad_lines, "bad line"))?;
        }
        Ok(())
    }
}

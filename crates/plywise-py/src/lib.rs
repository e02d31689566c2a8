//! The native half of the Python package. Calls come as command lines, and results go as JSON.

mod analysis;
mod commands;
mod errors;
mod game;
mod hooks;
mod rules;
mod stream;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::{Analysis, Item, Items, Pool, Ticket};
    #[pymodule_export]
    use crate::commands::{flags, games, main, rule_options, run};
    #[pymodule_export]
    use crate::rules::Rules;

    #[pymodule_export]
    const FORMAT: u32 = plywise_cli::embed::FORMAT;
    #[pymodule_export]
    const LIMIT: f64 = <f64 as plywise::Score>::LIMIT;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

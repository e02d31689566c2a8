//! Every command of Plywise, for Breakthrough.

fn main() -> std::process::ExitCode {
    plywise_cli::main_for("breakthrough", breakthrough::Breakthrough::default())
}

//! The `hexgis` program: arguments and printing.

mod args;
mod commands;
mod console;

use std::process::ExitCode;

use clap::Parser;
use console::Console;
use hexgis_formats::internal::Staging;

/// Hex and square game maps, for QGIS and the tabletop
#[derive(Parser)]
#[command(name = "hexgis", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Print one JSON value, and nothing else, on standard output
    #[arg(long, global = true, display_order = 1000)]
    json: bool,
}

const INTERRUPTED: i32 = 130;

fn main() -> ExitCode {
    let cli = Cli::parse_from(args::tabletop::shield_negative_cells(std::env::args_os().map(args::unlike_a_flag)));
    // Without the handler an interrupt still harms no file; it only leaves a temporary one.
    let _ = ctrlc::set_handler(|| Staging::abandon_all_and_exit(INTERRUPTED));
    let console = Console::new(cli.json);
    cli.command.run(&console).unwrap_or_else(|problem| {
        console.error(&problem);
        ExitCode::FAILURE
    })
}

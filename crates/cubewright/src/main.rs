//! The `cubewright` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    cubewright::run(std::env::args_os()).into()
}

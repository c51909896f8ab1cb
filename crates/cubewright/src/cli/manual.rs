//! Shell completions and man pages, made from the same definitions as `--help`.

use std::path::PathBuf;

use clap::Command;

use super::{Failure, Outcome, output};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  cubewright completions bash > ~/.local/share/bash-completion/completions/cubewright"
)]
pub struct Completions {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> Outcome {
        let name = program.get_name().to_owned();
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        output::raw(&script)
    }
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  cubewright man | man -l -\n  cubewright man -o ~/.local/share/man/man1"
)]
pub struct Man {
    /// Write a page for every command into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl Man {
    pub fn run(self, program: Command) -> Outcome {
        let failure = |error| Failure::bad_input(format!("cannot write the man pages: {error}"));
        let Some(folder) = self.output else {
            let mut page = Vec::new();
            clap_mangen::Man::new(program)
                .render(&mut page)
                .map_err(failure)?;
            return output::raw(&page);
        };
        std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(program, &folder))
            .map_err(failure)
    }
}

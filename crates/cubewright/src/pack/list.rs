//! `pack list`: the built-in puzzles and pieces.

use cubewright_pack::{Cell, Piece, Puzzle};
use serde_json::json;

use crate::cli::{Context, Outcome, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// List the named pieces and sets that --pieces takes instead
    #[arg(long)]
    pieces: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Outcome {
        if self.pieces {
            list_sets(context)
        } else {
            list_puzzles(context)
        }
    }
}

fn list_puzzles(context: &Context) -> Outcome {
    let width = Puzzle::built_in_names().map(str::len).max().unwrap_or(0);
    for (name, puzzle) in
        Puzzle::built_in_names().filter_map(|name| Some((name, Puzzle::built_in(name)?)))
    {
        let size = puzzle.target().shape().size();
        if context.json {
            output::json(
                &json!({"name": name, "title": puzzle.name(), "size": size, "cells": puzzle.target().cells().len()}),
            )?;
        } else {
            let Cell { x, y, z } = size;
            let sides = if z == 1 {
                format!("{x}x{y}")
            } else {
                format!("{x}x{y}x{z}")
            };
            output::line(format_args!("{name:width$}  {sides:8}  {}", puzzle.name()))?;
        }
    }
    Ok(())
}

fn list_sets(context: &Context) -> Outcome {
    for (name, pieces) in Piece::set_names().filter_map(|name| Some((name, Piece::set(name)?))) {
        if context.json {
            let pieces: Vec<_> = pieces
                .iter()
                .map(|piece| json!({"name": piece.name(), "cells": piece.shape().cells()}))
                .collect();
            output::json(&json!({"name": name, "pieces": pieces}))?;
        } else if Puzzle::built_in(name).is_some() {
            output::line(format_args!(
                "{name:12} its {} pieces; the name of any built-in puzzle works so",
                pieces.len()
            ))?;
        } else {
            output::line(format_args!(
                "{name:12} {}",
                pieces.iter().map(Piece::name).collect::<Vec<_>>().join(" ")
            ))?;
        }
    }
    if !context.json {
        output::line(format_args!("{:12} any sides, such as 1x2x4", "bricks"))?;
        output::note("To see them: cubewright pack show --box 5x5x5 --pieces pentacubes");
    }
    Ok(())
}

//! The arguments that ask for a picture, shared by the `rubik` commands.

use cubewright_draw::rubik::Scheme;

use crate::cli::file::PictureFile;

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Drawing {
    /// Write a picture: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PictureFile>,
    /// The colours: western, japanese, contrast, six colours for U R F D L B, or changes such as U=black,B=#00a0ff
    #[arg(long, value_name = "COLOURS", default_value = "western")]
    pub scheme: Scheme,
}

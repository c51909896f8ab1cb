//! PNG and PDF files show what the SVG of the same picture says.

use std::collections::{BTreeSet, HashMap};
use std::io::{Cursor, ErrorKind, Write};
use std::process::{Command, Stdio};

use cubewright_draw::{Colour, Format, Picture, pack, tiles};

use crate::samples::{Packing, Tiling};
use crate::snapshots::pictures;

struct Image {
    width: usize,
    pixels: Vec<Colour>,
}

impl Image {
    fn of_png(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(frame.color_type.samples());
        Self {
            width: frame.width as usize,
            pixels: pixels
                .map(|rgb| Colour::new(rgb[0], rgb[1], rgb[2]))
                .collect(),
        }
    }

    /// The colours that fill a patch, and not only the smoothed edge of one.
    fn colours(&self) -> BTreeSet<String> {
        let mut areas: HashMap<Colour, usize> = HashMap::new();
        for run in self.pixels.chunk_by(Colour::eq) {
            *areas.entry(run[0]).or_default() += run.len();
        }
        areas.retain(|_, area| *area >= 20);
        areas.keys().map(Colour::to_string).collect()
    }

    /// How many pixels of the top rows are not white.
    fn ink_in_top(&self, rows: usize) -> usize {
        let white = Colour::new(255, 255, 255);
        let top = self.pixels.iter().take(rows * self.width);
        top.filter(|&&pixel| pixel != white).count()
    }
}

fn svg(picture: &Picture) -> String {
    String::from_utf8(picture.render(Format::Svg).unwrap()).unwrap()
}

fn png(picture: &Picture) -> Image {
    Image::of_png(&picture.render(Format::Png).unwrap())
}

/// What one of Poppler's programs makes of a picture's PDF, if it is installed.
fn poppler(program: &str, arguments: &[&str], picture: &Picture) -> Option<Vec<u8>> {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = match command.spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            assert!(std::env::var_os("CI").is_none(), "CI needs {program}");
            eprintln!("{program} is absent, so the PDF was not checked");
            return None;
        }
        child => child.unwrap(),
    };
    let pdf = picture.render(Format::Pdf).unwrap();
    child.stdin.take().unwrap().write_all(&pdf).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    Some(output.stdout)
}

/// Most of the colours that the SVG fills with must show. Others are hidden behind nearer figures,
/// or on a later page.
fn assert_shows_the_fills(name: &str, svg: &str, image: &Image) {
    let fills: BTreeSet<String> = svg
        .split(" fill=\"#")
        .skip(1)
        .map(|rest| format!("#{}", &rest[..6]))
        .collect();
    let shown = fills.intersection(&image.colours()).count();
    assert!(
        shown >= 2 && 2 * shown > fills.len(),
        "{name} shows {shown} of {fills:?}"
    );
}

#[test]
fn every_png_shows_its_colours() {
    for (name, picture) in pictures() {
        assert_shows_the_fills(name, &(svg(&picture) + WHITE_GROUND), &png(&picture));
    }
}

/// A cutting plan's SVG has no ground of its own.
const WHITE_GROUND: &str = " fill=\"#ffffff\"";

#[test]
fn every_pdf_shows_its_colours_and_words() {
    for (name, picture) in pictures() {
        let Some(page) = poppler(
            "pdftoppm",
            &["-png", "-singlefile", "-r", "110", "-"],
            &picture,
        ) else {
            return;
        };
        let svg = svg(&picture);
        assert_shows_the_fills(name, &(svg.clone() + WHITE_GROUND), &Image::of_png(&page));

        let Some(text) = poppler("pdftotext", &["-raw", "-", "-"], &picture) else {
            return;
        };
        let text: String = String::from_utf8(text)
            .unwrap()
            .split_whitespace()
            .collect();
        for line in svg.lines().filter_map(|line| line.strip_suffix("</text>")) {
            let words = line.rsplit('>').next().unwrap().replace("&apos;", "'");
            let letters: String = words.split_whitespace().collect();
            assert!(text.contains(&letters), "{name} lacks {words:?}");
        }
    }
}

#[test]
fn a_crowded_pdf_page_is_whole() {
    let Packing {
        puzzle, solution, ..
    } = &Packing::dominoes(70);
    let picture = pack::layer_plan(puzzle, solution).unwrap();
    if let Some(text) = poppler("pdftotext", &["-raw", "-", "-"], &picture) {
        let text = String::from_utf8(text).unwrap();
        let labels = text
            .split_whitespace()
            .filter(|word| word.parse::<u32>().is_ok());
        let page_numbers = 2;
        assert_eq!(labels.count(), 70 * 70 + page_numbers);
    }
}

#[test]
fn a_title_in_a_script_that_needs_shaping_is_drawn() {
    let Tiling { puzzle, .. } = Tiling::funny_cube();
    let ink =
        |title| png(&tiles::piece_sheet(title, &puzzle.pieces()[..1]).unwrap()).ink_in_top(130);
    assert_eq!(ink(" "), 0);
    assert!(ink("קובייה") > 300 && ink("مكعب") > 300);
}

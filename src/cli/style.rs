//! The flags for how a picture looks.

use clap::{Args, value_parser};

use crate::render::PictureStyle;
use crate::render::{Look, Palette};

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct StyleArguments {
    /// The width of a cell [default: what suits a slide]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..=i64::from(PictureStyle::LARGEST_CELL)))]
    cell_size: Option<u32>,
    /// Leave the grid lines out
    #[arg(long)]
    no_grid: bool,
    /// The colours
    #[arg(long, default_value = "classic", ignore_case = true)]
    palette: Palette,
    /// Dark cells on a light board
    #[arg(long)]
    light: bool,
}

impl StyleArguments {
    pub(super) fn style(&self) -> PictureStyle {
        PictureStyle {
            look: Look {
                dark: !self.light,
                palette: self.palette,
                grid: !self.no_grid,
                hue: 0,
            },
            cell_size: self.cell_size,
        }
    }
}

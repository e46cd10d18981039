use hexgis_core::Problem;
use hexgis_formats::picture::PictureOptions;

/// How an SVG or a PNG is drawn.
#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
#[group(requires = "output")]
pub(crate) struct Drawing {
    /// Pixels from centre to centre [default: 96, or less for a large map]
    #[arg(long, value_name = "N", value_parser = super::values::number)]
    cell_pixels: Option<f64>,
    /// The printed length from centre to centre: 1in, 16mm
    #[arg(long, value_name = "LENGTH")]
    cell_length: Option<String>,
    /// Parts to leave out, separated by commas
    #[arg(long, value_name = "PART", value_delimiter = ',', value_parser = ["margins", "legend", "grid", "numbers", "names"])]
    without: Vec<String>,
}

impl Drawing {
    pub(crate) fn options(&self) -> Result<PictureOptions<'static>, Problem> {
        let with = |part: &str| self.without.iter().all(|left_out| left_out != part);
        let mut options = PictureOptions::default();
        (options.cell_pixels, options.cell_length) =
            (self.cell_pixels, super::values::length(self.cell_length.as_deref())?);
        [options.margins, options.legend, options.grid, options.numbers, options.names] =
            ["margins", "legend", "grid", "numbers", "names"].map(with);
        Ok(options)
    }
}

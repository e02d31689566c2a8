//! Plots of estimates with their intervals, as SVG.

use super::Estimate;
use crate::chart::{Axis, Canvas, LETTER, UPRIGHT};

const TOP: f64 = 56.0;
const FIELD_WIDTH: f64 = 520.0;

/// Figures that share a name, a colour and a mark. Each has its place along the other axis.
pub(super) struct Series {
    pub(super) name: String,
    pub(super) points: Vec<(f64, Estimate)>,
}

impl Series {
    /// Leaves out what was not measured.
    pub(super) fn new(
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, Option<Estimate>)>,
    ) -> Self {
        let points = points.into_iter().filter_map(|(place, figure)| Some((place, figure?)));
        Self { name: name.into(), points: points.collect() }
    }
}

pub(super) struct Plot<'a> {
    pub(super) title: &'a str,
    /// What the figures are.
    pub(super) measure: &'a str,
    pub(super) are_ratios: bool,
    pub(super) series: Vec<Series>,
}

impl Plot<'_> {
    /// A curve for each series, against `setting`, whose labels are at least `finest` apart.
    pub(super) fn curves(&self, setting: &str, finest: f64) -> String {
        let (left, right, bottom) = (72.0, 72.0 + FIELD_WIDTH, TOP + 340.0);
        let places = self.series.iter().flat_map(|series| &series.points).map(|point| point.0);
        let (across, up) = (Axis::linear(places, finest), self.axis());
        let x = |place| across.place(place, left + 12.0, right - 12.0);
        let y = |value| up.place(value, bottom, TOP);

        let mut canvas = Canvas::default();
        for &tick in &across.ticks {
            canvas.rule((x(tick), TOP), (x(tick), bottom), false);
            canvas.text((x(tick), bottom + 16.0), "middle", "", &tick.to_string());
        }
        for &tick in &up.ticks {
            canvas.rule((left, y(tick)), (right, y(tick)), up.is_neutral(tick));
            canvas.text((left - 8.0, y(tick)), "end", "", &tick.to_string());
        }
        canvas.text((-(TOP + bottom) / 2.0, 18.0), "middle", UPRIGHT, self.measure);
        for (index, Series { points, .. }) in self.series.iter().enumerate() {
            // Series stand a little apart, so that their bars do not hide each other.
            let aside = 12.0 * (index as f64 + 0.5) / self.series.len() as f64 - 6.0;
            let line: Vec<_> =
                points.iter().map(|(at, it)| (x(*at) + aside, y(it.value))).collect();
            canvas.line(&line, index);
            for (&(x, middle), (_, figure)) in line.iter().zip(points) {
                if let Some((low, high)) = figure.interval {
                    canvas.interval((x, y(low)), (x, y(high)), true, index);
                }
                canvas.mark((x, middle), index);
            }
        }
        self.frame(canvas, setting, right, bottom)
    }

    /// A row for each label. A point's place is the number of its row.
    pub(super) fn rows(&self, labels: &[String]) -> String {
        let left = 28.0 + width(labels.iter().map(String::as_str));
        let pitch = 14.0 + 10.0 * self.series.len() as f64;
        let (right, bottom) = (left + FIELD_WIDTH, TOP + pitch * labels.len() as f64);
        let axis = self.axis();
        let x = |value| axis.place(value, left, right);

        let mut canvas = Canvas::default();
        for (row, label) in labels.iter().enumerate() {
            let top = TOP + pitch * row as f64;
            canvas.rule((left, top), (right, top), false);
            canvas.text((left - 12.0, top + pitch / 2.0), "end", "", label);
        }
        canvas.rule((left, bottom), (right, bottom), false);
        for &tick in &axis.ticks {
            canvas.rule((x(tick), TOP), (x(tick), bottom), axis.is_neutral(tick));
            canvas.text((x(tick), bottom + 16.0), "middle", "", &tick.to_string());
        }
        for (index, series) in self.series.iter().enumerate() {
            for (row, figure) in &series.points {
                let y = TOP + pitch * row + 12.0 + 10.0 * index as f64;
                if let Some((low, high)) = figure.interval {
                    canvas.interval((x(low), y), (x(high), y), false, index);
                }
                canvas.mark((x(figure.value), y), index);
            }
        }
        self.frame(canvas, self.measure, right, bottom)
    }

    fn axis(&self) -> Axis {
        let figures = self.series.iter().flat_map(|series| &series.points).map(|point| point.1);
        let values = figures.flat_map(|figure| {
            let (low, high) = figure.interval.unwrap_or((figure.value, figure.value));
            [low, figure.value, high]
        });
        match self.are_ratios {
            true => Axis::ratios(values),
            false => Axis::linear(values.chain([0.0, 1.0]), 0.1),
        }
    }

    /// Adds the title, the caption below and the legend, and cuts the page to fit them.
    fn frame(&self, mut canvas: Canvas, caption: &str, right: f64, bottom: f64) -> String {
        canvas.text((16.0, 24.0), "start", r#"font-size="15" font-weight="bold""#, self.title);
        canvas.text((right - FIELD_WIDTH / 2.0, bottom + 40.0), "middle", "", caption);
        let line = |index: usize| TOP + 8.0 + 22.0 * index as f64;
        for (index, series) in self.series.iter().enumerate() {
            canvas.mark((right + 24.0, line(index)), index);
            canvas.text((right + 36.0, line(index)), "start", "", &series.name);
        }
        let note = "bars: 95% intervals";
        if self.series.iter().flat_map(|it| &it.points).any(|point| point.1.interval.is_some()) {
            let place = (right + 18.0, line(self.series.len()));
            canvas.text(place, "start", r#"fill="dimgray""#, note);
        }
        let legend = width(self.series.iter().map(|series| series.name.as_str()).chain([note]));
        let page = (right + 44.0 + legend).max(32.0 + 1.25 * width([self.title]));
        canvas.finish(page, (bottom + 60.0).max(line(self.series.len() + 1)))
    }
}

/// The room that the longest of `texts` needs.
fn width<'a>(texts: impl IntoIterator<Item = &'a str>) -> f64 {
    LETTER * texts.into_iter().map(unicode_width::UnicodeWidthStr::width).max().unwrap_or(0) as f64
}

/// Named curves, as SVG. The `labels` are those of the axes, across and up.
pub fn plot_curves<'a>(
    title: &str,
    labels: (&str, &str),
    curves: impl IntoIterator<Item = (&'a str, Vec<(f64, Estimate)>)>,
) -> String {
    let series = curves.into_iter().map(|(name, points)| Series { name: name.into(), points });
    Plot { title, measure: labels.1, are_ratios: false, series: series.collect() }
        .curves(labels.0, 1.0)
}

//! `gameolife identify`: what a pattern is.

use serde::Serialize;

use super::questions::Answer;
use crate::analysis::{Census, Identity, Periodicity, Tally};
use crate::engine::{Board, BoardError};
use crate::model::{Point, Progress, Rect};

#[derive(Serialize)]
struct IdentityReport<'a> {
    kind: &'static str,
    period: Option<u64>,
    dx: i64,
    dy: i64,
    start: Option<u64>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    width: Option<i64>,
    height: Option<i64>,
    heat: Option<f64>,
    rules: Option<[String; 2]>,
    lifespan: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grows: Option<GrowthReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emits: Option<&'a Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<&'a Tally>,
}

#[derive(Serialize)]
struct GrowthReport {
    #[serde(rename = "as")]
    kind: &'static str,
    period: u64,
}

impl Answer for Identity {
    fn about(board: &Board, progress: &dyn Progress) -> Result<Self, BoardError> {
        Self::of(board, progress)
    }

    fn text(&self) -> String {
        let code = self.apgcode.iter().map(|code| format!("apgcode {code}"));
        let lines = [self.to_string()]
            .into_iter()
            .chain(code)
            .chain(self.details());
        lines.collect::<Vec<_>>().join("\n")
    }

    fn report(&self) -> impl Serialize {
        let machine = self.census.as_ref().and_then(Census::machine);
        let (kind, period, shift, start) = match &self.periodicity {
            Periodicity::Dies { at } => ("dies", None, Point::default(), Some(*at)),
            Periodicity::Unknown { .. } if let Some(machine) = machine => {
                (machine.kind(), Some(machine.period), machine.shift, None)
            }
            Periodicity::Unknown { .. } => ("unknown", None, Point::default(), None),
            Periodicity::Repeats(cycle) => (
                self.kind().unwrap_or_default(),
                Some(cycle.period),
                cycle.shift,
                Some(cycle.first.generation()),
            ),
        };
        let settled = self.census.as_ref().and_then(Census::settled);
        IdentityReport {
            kind,
            period,
            dx: shift.x,
            dy: shift.y,
            start,
            apgcode: self.apgcode.as_deref(),
            name: self.name(),
            width: self.bounds.map(Rect::width),
            height: self.bounds.map(Rect::height),
            heat: self.heat,
            rules: self.rules.map(|rules| rules.map(|rule| rule.to_string())),
            lifespan: start.or(settled.map(|settled| settled.lifespan)),
            grows: machine.map(|machine| GrowthReport {
                kind: machine.kind(),
                period: machine.period,
            }),
            emits: machine.map(|machine| &machine.emits),
            objects: self.constellation.as_ref(),
        }
    }
}

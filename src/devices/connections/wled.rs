//! WLED's JSON API, which tells the layout of its LEDs and switches them on and off.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::Agent;

use crate::devices::address::Endpoint;
use crate::devices::wiring::{MOST_LEDS, WledLayout};
use crate::files::disk;
use crate::model::{Shape, grouped};

/// How long one request may take.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_REPLY: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WledError {
    #[error("it did not answer within {} seconds", PATIENCE.as_secs())]
    Slow,
    #[error("it answered with HTTP status {0}, so it may not be WLED")]
    Status(u16),
    #[error("its answer is not WLED's")]
    NotWled,
    #[error("it reports a size that is not from 1 to {} LEDs", grouped(MOST_LEDS))]
    Size,
    #[error("{}", disk::cause(.0))]
    Network(std::io::Error),
}

impl From<ureq::Error> for WledError {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::Slow,
            ureq::Error::Protocol(_) | ureq::Error::BodyExceedsLimit(_) => Self::NotWled,
            other => Self::Network(other.into_io()),
        }
    }
}

#[derive(Deserialize)]
struct InfoReply {
    leds: InfoLeds,
}

#[derive(Deserialize)]
struct InfoLeds {
    count: usize,
    matrix: Option<Matrix>,
}

impl InfoLeds {
    fn layout(self) -> Result<WledLayout, WledError> {
        let matrix = self.matrix.map(|Matrix { w, h }| Shape::rectangle(w, h));
        let matrix = matrix.transpose().map_err(|_| WledError::Size)?;
        let count = matrix.map_or(self.count as u64, Shape::cell_count);
        if !(1..=MOST_LEDS as u64).contains(&count) {
            return Err(WledError::Size);
        }
        Ok(WledLayout {
            leds: count as usize,
            matrix,
        })
    }
}

#[derive(Deserialize)]
struct Matrix {
    w: u64,
    h: u64,
}

#[derive(Deserialize)]
struct StateReply {
    on: bool,
}

pub(crate) fn ask_wled(endpoint: &Endpoint) -> Result<WledLayout, WledError> {
    Wled::at(endpoint).layout()
}

pub(super) struct Wled {
    agent: Agent,
    url: String,
    /// Whether WLED was on when it first answered.
    was_on: Option<bool>,
}

impl Wled {
    pub(super) fn at(endpoint: &Endpoint) -> Self {
        // A proxy or a redirect would lead to an address that the user has not named.
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .max_idle_connections(0)
            .timeout_global(Some(PATIENCE));
        Self {
            agent: config.build().new_agent(),
            url: format!(
                "http://{}:{}/json",
                endpoint.bracketed_host(),
                endpoint.port
            ),
            was_on: None,
        }
    }

    pub(super) fn layout(&self) -> Result<WledLayout, WledError> {
        self.get::<InfoReply>("info")?.leds.layout()
    }

    pub(super) fn switch_on(&mut self) -> Result<(), WledError> {
        let StateReply { on } = self.get("state")?;
        self.was_on.get_or_insert(on);
        if on { Ok(()) } else { self.switch(true) }
    }

    /// Switches WLED off if it was off at first. Otherwise it goes back to its own effect by itself.
    pub(super) fn hand_back(self) -> Result<(), WledError> {
        if self.was_on == Some(false) {
            self.switch(false)
        } else {
            Ok(())
        }
    }

    fn switch(&self, is_on: bool) -> Result<(), WledError> {
        let request = self
            .agent
            .post(format!("{}/state", self.url))
            .content_type("application/json");
        body_of(request.send(serde_json::json!({ "on": is_on }).to_string())?).map(drop)
    }

    fn get<T: DeserializeOwned>(&self, part: &str) -> Result<T, WledError> {
        let body = body_of(self.agent.get(format!("{}/{part}", self.url)).call()?)?;
        serde_json::from_slice(&body).map_err(|_| WledError::NotWled)
    }
}

fn body_of(mut response: ureq::http::Response<ureq::Body>) -> Result<Vec<u8>, WledError> {
    if !response.status().is_success() {
        return Err(WledError::Status(response.status().as_u16()));
    }
    Ok(response
        .body_mut()
        .with_config()
        .limit(LONGEST_REPLY)
        .read_to_vec()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fuzz::{fuzz, texts};

    #[test]
    fn a_fuzzed_reply_is_refused_or_within_range() {
        let samples = [
            r#"{"ver":"0.15.0","leds":{"count":61,"rgbw":false}}"#,
            r#"{"leds":{"count":256,"matrix":{"w":16,"h":16}}}"#,
        ];
        fuzz(&texts(&samples), |bytes| {
            let reply = serde_json::from_slice::<InfoReply>(bytes);
            let Ok(Ok(WledLayout { leds, matrix })) = reply.map(|reply| reply.leds.layout()) else {
                return false;
            };
            assert!((1..=MOST_LEDS).contains(&leds));
            assert!(matrix.is_none_or(|shape| shape.cell_count() == leds as u64));
            true
        });
    }
}

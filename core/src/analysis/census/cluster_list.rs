//! Serialises clusters with each orbit written once, since thousands may share a few.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::orbit::{Cluster, Orbit};
use crate::model::Point;

#[derive(Serialize, Deserialize)]
struct ClusterList {
    orbits: Vec<Arc<Orbit>>,
    /// Each cluster's x and y, and the index of its orbit.
    places: Vec<(i64, i64, usize)>,
}

pub(super) fn serialize<S: Serializer>(clusters: &[Cluster], to: S) -> Result<S::Ok, S::Error> {
    let mut orbits = IndexMap::new();
    let place = |Cluster { origin, orbit }: &Cluster| {
        let (index, _) = orbits.insert_full(Arc::as_ptr(orbit), Arc::clone(orbit));
        (origin.x, origin.y, index)
    };
    let places = clusters.iter().map(place).collect();
    let orbits = orbits.into_values().collect();
    ClusterList { orbits, places }.serialize(to)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Cluster>, D::Error> {
    let ClusterList { orbits, places } = ClusterList::deserialize(from)?;
    let cluster = |(x, y, index): (i64, i64, usize)| {
        Some(Cluster {
            origin: Point::new(x, y),
            orbit: Arc::clone(orbits.get(index)?),
        })
    };
    let clusters: Option<_> = places.into_iter().map(cluster).collect();
    clusters.ok_or_else(|| D::Error::custom("a cluster has no orbit"))
}

//! What a nest's defence asks of its ants.

#[derive(Debug, Default)]
pub struct Garrison {}

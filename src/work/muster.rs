//! What a war asks of a nest's ants.

#[derive(Debug, Default)]
pub struct Muster {}

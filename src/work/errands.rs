//! What a nest's industry asks of its ants.

#[derive(Debug, Default)]
pub struct Errands {}

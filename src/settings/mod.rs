//! Everything that a player can set.

//! A sliding frame over anything that merges.

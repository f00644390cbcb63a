//! Lists that grow at the back and, in a sliding frame, shrink at the front.

mod joined;
mod sorted;
mod truncated;

pub use joined::Joined;
pub use sorted::SortedQueue;
pub use truncated::{NoRoom, Truncated, Truncation};

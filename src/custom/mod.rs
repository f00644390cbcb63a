//! Users' own aggregates, and sliding for any aggregate.

//! The algorithms behind aggx, free of PostgreSQL.

//! Parallel, sliding and exact aggregates for PostgreSQL.

pgrx::pg_module_magic!(name, version);
pgrx::extension_sql_file!("../sql/schemas.sql", bootstrap);

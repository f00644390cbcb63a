//! Users' own aggregates, and sliding for any aggregate.

use pgrx::extension_sql_file;

use crate::declare::{export, sliding};

export!("aggx_sliding_add", sliding::add);
export!("aggx_sliding_finish", sliding::finish);
export!("aggx_sliding_enter", sliding::enter);
export!("aggx_sliding_leave", sliding::leave);
export!("aggx_sliding_finish_moving", sliding::finish_moving);

extension_sql_file!("../../sql/custom/sliding.sql");

extension_sql_file!("../../sql/custom/names.sql", name = "names");
extension_sql_file!("../../sql/custom/routines.sql", name = "routines", requires = ["names"]);
extension_sql_file!("../../sql/custom/wrappers.sql", name = "wrappers", requires = ["routines"]);
extension_sql_file!("../../sql/custom/create_aggregate.sql", requires = ["wrappers"]);
extension_sql_file!("../../sql/custom/drop_aggregate.sql", requires = ["names"]);

//! Checks that a user's text is one query or one expression, and so can go between parentheses.

use std::ffi::{CStr, c_char, c_int, c_void};

use pgrx::pg_sys::{self, List, Node, NodeTag, RawParseMode, RawStmt};
use pgrx::{is_a, pg_guard};

use super::rejection::attempt;
use super::{Rejection, elements, owned};
use crate::pg::{SqlState, guard, text};

unsafe extern "C-unwind" {
    fn raw_parser(sql: *const c_char, mode: RawParseMode::Type) -> *mut List;
    fn FigureColname(expression: *mut Node) -> *mut c_char;
}

/// What the grammar alone tells of an expression. Offsets are into `text`.
pub struct Expression {
    /// Without a trailing semicolon, and safe to follow with more SQL.
    pub text: String,
    /// The name of its outermost function, if it has one.
    pub name: Option<String>,
    pub form: Form,
    /// Where its parameters, such as `$1`, start.
    pub parameters: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Only a name, qualified or not.
    Name,
    /// A call that `OVER` may follow, with the start of its `FILTER` condition's first operand.
    Call {
        filter: Option<usize>,
    },
    Other,
}

/// One `SELECT` or `VALUES`, without a trailing semicolon, and safe to follow with more SQL.
pub fn query(sql: &str) -> Result<String, Rejection> {
    // SAFETY: the result is on the Rust heap.
    unsafe { attempt(|| Parsed::new(sql).map(|parsed| parsed.text())) }
}

pub fn expression(sql: &str) -> Result<Expression, Rejection> {
    const PREFIX: &str = "SELECT ";
    // SAFETY: each node is checked for its kind, and the result is on the Rust heap.
    unsafe {
        attempt(|| {
            // What parses after SELECT has balanced parentheses, and what also parses between
            // parentheses has no alias and no further clause.
            let parsed = Parsed::new(&format!("{PREFIX}{sql}"))?;
            let select = (*parsed.statement).stmt.cast::<pg_sys::SelectStmt>();
            let &[target] = elements::<pg_sys::ResTarget>((*select).targetList) else {
                return Err(malformed("it must be exactly one expression"));
            };
            let text = parsed.text().split_off(PREFIX.len());
            Parsed::new(&format!("{PREFIX}({text})"))?;

            let node = (*target).val;
            let offset = |location| parsed.before(location).len() - PREFIX.len();
            let mut locations = Vec::<c_int>::new();
            find_parameters(node, (&raw mut locations).cast());
            let form = match (*node).type_ {
                NodeTag::T_ColumnRef => Form::Name,
                NodeTag::T_FuncCall => {
                    let call = &*node.cast::<pg_sys::FuncCall>();
                    let is_plain = call.agg_order.is_null() && !call.agg_distinct;
                    let filter = (!call.agg_filter.is_null())
                        .then(|| offset(pg_sys::exprLocation(call.agg_filter)));
                    let is_enclosed = text[..offset(call.location)].contains('(');
                    if is_plain && !is_enclosed { Form::Call { filter } } else { Form::Other }
                }
                _ => Form::Other,
            };
            Ok(Expression {
                name: function_name(node),
                form,
                parameters: locations.into_iter().map(offset).collect(),
                text,
            })
        })
    }
}

/// A raw parse tree, in the current memory context.
pub(super) struct Parsed {
    pub source: *const c_char,
    pub statement: *mut RawStmt,
}

impl Parsed {
    pub fn new(sql: &str) -> Result<Self, Rejection> {
        let source = text::to_server(sql).as_ptr();
        // SAFETY: the parser returns a list of raw statements.
        unsafe {
            match *elements::<RawStmt>(guard::protect(|| {
                raw_parser(source, RawParseMode::RAW_PARSE_DEFAULT)
            })) {
                [statement] if is_a((*statement).stmt, NodeTag::T_SelectStmt) => {
                    Ok(Self { source, statement })
                }
                [] | [_] => Err(malformed("it must be a SELECT or VALUES query")),
                _ => Err(malformed("it must not hold a second statement")),
            }
        }
    }

    /// The source up to a location, which counts bytes in the database's encoding.
    fn before(&self, location: c_int) -> String {
        // SAFETY: the source is a C string.
        let source = unsafe { CStr::from_ptr(self.source) }.to_bytes();
        text::to_utf8(source.get(..location as usize).unwrap_or(source))
    }

    fn text(&self) -> String {
        // SAFETY: the statement is live.
        let RawStmt { stmt_location, stmt_len, .. } = unsafe { *self.statement };
        // The length is zero unless a semicolon ends the statement.
        let end = if stmt_len == 0 { c_int::MAX } else { stmt_location + stmt_len };
        let text = self.before(end);
        let text = text[self.before(stmt_location).len()..].trim_ascii_end();
        let may_end_in_comment = text.contains("--");
        format!("{text}{}", if may_end_in_comment { "\n" } else { "" })
    }
}

fn malformed(message: &str) -> Rejection {
    Rejection::new(SqlState::ERRCODE_SYNTAX_ERROR, message)
}

/// The name of the call that `node` is, under any casts.
unsafe fn function_name(node: *mut Node) -> Option<String> {
    // SAFETY: the caller has a raw expression, for which there is always a name.
    let name = unsafe { owned(guard::protect(|| FigureColname(node))) };
    (name != "?column?").then_some(name)
}

/// A tree walker whose context is a `Vec<c_int>` of locations.
#[pg_guard]
unsafe extern "C-unwind" fn find_parameters(node: *mut Node, found: *mut c_void) -> bool {
    // SAFETY: the node is null or raw, and the walker checks the stack's depth.
    unsafe {
        if is_a(node, NodeTag::T_ParamRef) {
            (*found.cast::<Vec<c_int>>()).push((*node.cast::<pg_sys::ParamRef>()).location);
        }
        pg_sys::raw_expression_tree_walker(node, Some(find_parameters), found)
    }
}

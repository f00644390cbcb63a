//! `value::text`, for any type.

use std::ptr::null_mut;

use pgrx::pg_sys::{self, ExprContext, ExprState};

use super::{Error, Row, SqlState, Type, Value, guard, memory};

/// The cast of one type to text. It lives as long as the memory context that it was made in.
pub struct TextCast(Method);

enum Method {
    /// The value's bytes are its text.
    Identity,
    Integer,
    Expression(Expression),
}

struct Expression {
    source: Type,
    state: *mut ExprState,
    context: *mut ExprContext,
    calls_function: bool,
}

impl TextCast {
    pub fn new(source: Type) -> Self {
        Self(match source.base().oid {
            pg_sys::TEXTOID | pg_sys::VARCHAROID => Method::Identity,
            pg_sys::INT2OID | pg_sys::INT4OID | pg_sys::INT8OID => Method::Integer,
            _ => Method::Expression(Expression::compile(source)),
        })
    }

    /// Whether an argument has a text: it is not NULL, and no cast function makes it NULL.
    #[inline(always)]
    pub fn has_text(&self, row: Row<'_>, position: usize) -> bool {
        match &self.0 {
            Method::Expression(cast) if cast.calls_function => {
                row.get(position).and_then(|value| cast.evaluate(value)).is_some()
            }
            _ => !row.is_null(position),
        }
    }

    /// Gives `consume` the value's text, unless a user's cast makes it NULL.
    #[inline(always)]
    pub fn with_text<T>(&self, value: Value<'_>, consume: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let mut digits;
        let text = match &self.0 {
            Method::Identity => value.bytes(),
            Method::Integer => {
                digits = itoa::Buffer::new();
                digits.format(value.integer()).as_bytes()
            }
            Method::Expression(cast) => cast.evaluate(value)?.bytes(),
        };
        Some(consume(text))
    }
}

impl Expression {
    /// Lets the parser choose the cast, so that users' casts and their privileges count.
    fn compile(source: Type) -> Self {
        // SAFETY: the nodes are built as the parser would, and all live in the current context.
        unsafe {
            let placeholder = memory::leak(pg_sys::CaseTestExpr {
                xpr: pg_sys::Expr { type_: pg_sys::NodeTag::T_CaseTestExpr },
                typeId: source.oid,
                typeMod: -1,
                collation: pg_sys::get_typcollation(source.oid),
            });
            let cast = pg_sys::coerce_to_target_type(
                null_mut(),
                placeholder.cast(),
                source.oid,
                pg_sys::TEXTOID,
                -1,
                pg_sys::CoercionContext::COERCION_EXPLICIT,
                pg_sys::CoercionForm::COERCE_EXPLICIT_CAST,
                -1,
            );
            if cast.is_null() {
                let message = format!("cannot cast type {} to text", source.name());
                Error::new(SqlState::ERRCODE_CANNOT_COERCE, message).raise();
            }
            pg_sys::assign_expr_collations(null_mut(), cast);
            Self {
                source,
                state: pg_sys::ExecInitExpr(cast.cast(), null_mut()),
                context: pg_sys::CreateStandaloneExprContext(),
                calls_function: (*cast).type_ == pg_sys::NodeTag::T_FuncExpr,
            }
        }
    }

    #[inline(never)]
    fn evaluate<'a>(&self, value: Value<'a>) -> Option<Value<'a>> {
        let Self { source, state, context, .. } = *self;
        assert_eq!(value.type_oid(), source.oid);
        // SAFETY: the placeholder reads the context's case value, and the expression gives text.
        unsafe {
            (*context).caseValue_datum = value.datum();
            (*context).caseValue_isNull = false;
            let run = (*state).evalfunc.expect("the expression is ready");
            let mut is_null = false;
            let text = guard::protect(|| run(state, context, &mut is_null));
            (!is_null).then(|| Value::new(text, Type::TEXT))
        }
    }
}

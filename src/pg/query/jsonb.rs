//! Finding scalars in `jsonb` documents, and building flat ones.

use std::cmp::Ordering;
use std::ptr::null_mut;

use kernel::query::path::member_chain;
use pgrx::pg_sys::{self, Datum, Jsonb, JsonbContainer, JsonbIteratorToken, JsonbValue, jbvType};

use super::numeric::call;
use super::rejection::attempt;
use super::{Numeric, Rejection};
use crate::pg::{Kept, Type, Value, text};

#[derive(Clone, Copy)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Number(Numeric<'a>),
    /// In the database's encoding.
    String(&'a [u8]),
}

/// What a path found instead of one scalar.
#[derive(Clone, Copy)]
pub enum Miss {
    Nothing,
    Several,
    List,
    Object,
}

#[derive(Clone, Copy)]
pub struct Document<'a> {
    jsonb: *mut Jsonb,
    value: Value<'a>,
}

impl<'a> Document<'a> {
    #[inline]
    pub fn new(value: Value<'a>) -> Self {
        assert_eq!(value.type_oid(), Type::JSONB.oid);
        // SAFETY: jsonb is a varlena.
        Self { jsonb: unsafe { value.aligned() }, value }
    }

    /// An object, in the current memory context. Keys are in the database's encoding.
    pub fn object<'b>(members: impl Iterator<Item = (&'b [u8], Scalar<'b>)>) -> Self {
        let mut state = null_mut();
        // SAFETY: the tokens are those of one object, and its scalars are alive until it is built.
        unsafe {
            let mut push = |token, value| pg_sys::pushJsonbValue(&mut state, token, value);
            push(JsonbIteratorToken::WJB_BEGIN_OBJECT, null_mut());
            for (key, value) in members {
                push(JsonbIteratorToken::WJB_KEY, &mut Scalar::String(key).raw());
                push(JsonbIteratorToken::WJB_VALUE, &mut value.raw());
            }
            Self::build(push(JsonbIteratorToken::WJB_END_OBJECT, null_mut()))
        }
    }

    /// A lone scalar, in the current memory context.
    pub fn scalar(scalar: Scalar<'_>) -> Self {
        // SAFETY: the scalar is alive.
        unsafe { Self::build(&mut scalar.raw()) }
    }

    unsafe fn build(value: *mut JsonbValue) -> Self {
        // SAFETY: the caller has a whole value.
        unsafe {
            let jsonb = pg_sys::JsonbValueToJsonb(value);
            Self { jsonb, value: Value::new(jsonb.into(), Type::JSONB) }
        }
    }

    #[inline]
    pub fn value(self) -> Value<'a> {
        self.value
    }

    /// As `ORDER BY` compares `jsonb`.
    pub fn compare(self, other: Document<'_>) -> Ordering {
        if self.value.bytes() == other.value.bytes() {
            return Ordering::Equal;
        }
        // SAFETY: both are whole documents.
        unsafe { pg_sys::compareJsonbContainers(self.root(), other.root()) }.cmp(&0)
    }

    #[inline]
    fn root(self) -> *mut JsonbContainer {
        // SAFETY: the document is live.
        unsafe { &raw mut (*self.jsonb).root }
    }
}

impl<'a> Scalar<'a> {
    /// # Safety
    /// `value` must be from a document that lives for `'a`.
    #[inline]
    unsafe fn read(value: &JsonbValue) -> Result<Self, Miss> {
        // SAFETY: the tag tells which member of the union is set.
        unsafe {
            Ok(match value.type_ {
                jbvType::jbvNull => Self::Null,
                jbvType::jbvBool => Self::Bool(value.val.boolean),
                jbvType::jbvNumeric => Self::Number(Numeric::of_datum(value.val.numeric.into())),
                jbvType::jbvString => {
                    let string = value.val.string;
                    Self::String(std::slice::from_raw_parts(string.val.cast(), string.len as usize))
                }
                _ if is_object(value.val.binary.data) => return Err(Miss::Object),
                _ => return Err(Miss::List),
            })
        }
    }

    fn raw(self) -> JsonbValue {
        let mut value = JsonbValue::default();
        value.type_ = match self {
            Self::Null => jbvType::jbvNull,
            Self::Bool(boolean) => {
                value.val.boolean = boolean;
                jbvType::jbvBool
            }
            Self::Number(number) => {
                // SAFETY: numeric is a varlena.
                value.val.numeric = unsafe { number.value().aligned() };
                jbvType::jbvNumeric
            }
            Self::String(bytes) => {
                value.val.string.len = bytes.len() as i32;
                value.val.string.val = bytes.as_ptr().cast_mut().cast();
                jbvType::jbvString
            }
        };
        value
    }
}

/// An SQL/JSON path.
pub struct Path {
    compiled: Kept,
    no_variables: Kept,
    /// Its keys, if it only steps from member to member.
    members: Option<Vec<Vec<u8>>>,
}

impl Path {
    pub fn new(path: &str) -> Result<Self, Rejection> {
        // SAFETY: an input and an output function. What is kept is copied to `pg`'s memory.
        unsafe {
            attempt(|| {
                let compiled = call(pg_sys::F_JSONPATH_IN, [text::to_server(path).as_ptr().into()]);
                let canonical =
                    super::owned(call(pg_sys::F_JSONPATH_OUT, [compiled]).cast_mut_ptr());
                let encode = |key| text::to_server(key).to_bytes().to_vec();
                Ok(Self {
                    compiled: Value::new(compiled, Type::lookup(pg_sys::JSONPATHOID)).keep(),
                    no_variables: Document::object(std::iter::empty()).value.keep(),
                    members: member_chain(&canonical)
                        .map(|it| it.into_iter().map(encode).collect()),
                })
            })
        }
    }

    #[inline]
    pub fn find<'a>(&self, document: Document<'a>) -> Result<Scalar<'a>, Miss> {
        let Some(members) = &self.members else { return self.evaluate(document) };
        let (mut container, mut found) = (document.root(), JsonbValue::default());
        // SAFETY: a key is only sought in an object, and what is found points into the document.
        unsafe {
            for key in members {
                if container.is_null() || !is_object(container) {
                    // Lax mode looks inside lists.
                    return self.evaluate(document);
                }
                let (key, length) = (key.as_ptr().cast(), key.len() as i32);
                if pg_sys::getKeyJsonValueFromContainer(container, key, length, &mut found)
                    .is_null()
                {
                    return Err(Miss::Nothing);
                }
                let is_container = found.type_ == jbvType::jbvBinary;
                container = if is_container { found.val.binary.data } else { null_mut() };
            }
            Scalar::read(&found)
        }
    }

    fn evaluate<'a>(&self, document: Document<'a>) -> Result<Scalar<'a>, Miss> {
        let (path, variables) = (self.compiled.value().datum(), self.no_variables.value().datum());
        let arguments = [document.jsonb.into(), path, variables, Datum::from(true)];
        // SAFETY: the last argument is `silent`, and the result is a list in the current context.
        unsafe {
            let list = call(pg_sys::F_JSONB_PATH_QUERY_ARRAY, arguments).cast_mut_ptr::<Jsonb>();
            let list = &raw mut (*list).root;
            match (*list).header & pg_sys::JB_CMASK {
                0 => Err(Miss::Nothing),
                1 => Scalar::read(&*pg_sys::getIthJsonbValueFromContainer(list, 0)),
                _ => Err(Miss::Several),
            }
        }
    }
}

#[inline]
unsafe fn is_object(container: *mut JsonbContainer) -> bool {
    // SAFETY: the caller has a container.
    unsafe { (*container).header & pg_sys::JB_FOBJECT != 0 }
}

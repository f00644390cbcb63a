//! Takes row values apart.

use std::cell::OnceCell;
use std::ffi::CStr;

use pgrx::pg_sys::{self, Datum, MemoryContext, NullableDatum, TupleDesc};

use super::ChangeTest;
use crate::pg::row_type::RowType;
use crate::pg::{Error, Postgres, Row, SqlState, Type, Value, Vec, memory};

/// The columns of one argument's row values. An anonymous row shows its columns only in a value, so
/// they are looked up from the first. It lives as long as the memory context that it was made in.
pub struct Composite {
    of: Type,
    context: MemoryContext,
    shape: OnceCell<Shape>,
}

/// A column that has not been dropped.
pub struct Column {
    /// In the database's encoding.
    pub name: &'static [u8],
    pub test: ChangeTest,
    attribute: usize,
}

struct Shape {
    row_type: RowType,
    descriptor: TupleDesc,
    columns: Vec<Column>,
    types: Vec<Type>,
}

impl Composite {
    /// `None` if the type is not a row.
    pub fn of(of: Type) -> Option<Self> {
        // SAFETY: a catalog look-up.
        let is_row = unsafe { pg_sys::type_is_rowtype(of.oid) };
        is_row.then(|| Self { of, context: memory::current(), shape: OnceCell::new() })
    }

    /// None until a value has been split.
    pub fn columns(&self) -> &[Column] {
        self.shape.get().map_or(&[], |shape| &shape.columns)
    }

    /// A row value's columns, in the current memory context.
    pub fn split<'a>(&'a self, row: Value<'a>) -> Row<'a> {
        assert!(row.type_oid() == self.of.oid);
        // SAFETY: the value is a row, which has an aligned header once fully detoasted. It is read
        // by a descriptor with its own column types, into arrays as long as the descriptor.
        unsafe {
            let header = row.aligned::<pg_sys::HeapTupleHeaderData>();
            let row_type = RowType::of(header);
            let shape = (self.shape)
                .get_or_init(|| memory::entirely_within(self.context, || Shape::lookup(row_type)));
            if row_type != shape.row_type {
                shape.require_same_types(row_type);
            }
            let mut tuple = pg_sys::HeapTupleData {
                t_len: (*header).t_choice.t_datum.datum_len_ as u32 >> 2,
                t_data: header,
                ..Default::default()
            };
            let attributes = (*shape.descriptor).natts as usize;
            let (values, nulls) = (array::<Datum>(attributes), array::<bool>(attributes));
            pg_sys::heap_deform_tuple(&mut tuple, shape.descriptor, values, nulls);
            let columns = array::<NullableDatum>(shape.columns.len());
            for (at, &Column { attribute, .. }) in shape.columns.iter().enumerate() {
                let (value, isnull) = (*values.add(attribute), *nulls.add(attribute));
                columns.add(at).write(NullableDatum { value, isnull });
            }
            Row::new(std::slice::from_raw_parts(columns, shape.columns.len()), &shape.types)
        }
    }
}

impl Shape {
    fn lookup(row_type: RowType) -> Self {
        let descriptor = row_type.describe();
        let (mut columns, mut types) = (Vec::new_in(Postgres), Vec::new_in(Postgres));
        for (attribute, column) in descriptor.iter().enumerate().filter(|(_, it)| !it.is_dropped())
        {
            let of = Type::lookup(column.atttypid);
            // SAFETY: a name ends in NUL, and the descriptor is kept for as long as the column.
            let name = unsafe { CStr::from_ptr(column.attname.data.as_ptr()) }.to_bytes();
            columns.push(Column {
                name,
                test: ChangeTest::new(of, column.attcollation),
                attribute,
            });
            types.push(of);
        }
        Self { row_type, descriptor: descriptor.into_pg(), columns, types }
    }

    /// Anonymous rows from the branches of a `CASE` or `UNION` can be of different types.
    #[cold]
    fn require_same_types(&self, other: RowType) {
        let (first, other) = (self.row_type.describe(), other.describe());
        let types = [&first, &other].map(|it| it.iter().map(|column| column.atttypid));
        let [first_types, other_types] = types;
        if !first_types.eq(other_types) {
            Error::new(
                SqlState::ERRCODE_DATATYPE_MISMATCH,
                "cannot compare row values whose columns differ in number or type",
            )
            .hint("Cast the rows to one composite type.")
            .raise();
        }
    }
}

fn array<T>(length: usize) -> *mut T {
    memory::allocate_current(length * size_of::<T>()).cast().as_ptr()
}

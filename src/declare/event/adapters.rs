//! The two forms of every event function: plain, and `_when`.

use pgrx::pg_sys::Datum;

use super::{EventFunction, WindowFunction};
use crate::declare::Constant;
use crate::pg::window::Partition;
use crate::pg::{Call, IntoResult, Kept, Type, Value};

/// The positions and names of the arguments that may not change within a partition.
type Constants<const N: usize> = [(usize, &'static str); N];

/// Feeds an event function the current row.
pub struct EachRow<F, const N: usize> {
    function: F,
    constants: Constants<N>,
    /// The position of the function's own first argument.
    first: usize,
}

pub struct Progress<S, const N: usize> {
    state: S,
    constants: [Constant; N],
}

impl<S: Default, const N: usize> Default for Progress<S, N> {
    fn default() -> Self {
        Self { state: S::default(), constants: std::array::from_fn(|_| Constant::default()) }
    }
}

impl<F, const N: usize> EachRow<F, N> {
    pub fn new(call: &Call<'_>, new: fn(&Call<'_>) -> F, constants: Constants<N>) -> Self {
        Self { function: new(call), constants, first: 0 }
    }
}

impl<F: EventFunction, const N: usize> WindowFunction for EachRow<F, N> {
    type State = Progress<F::State, N>;

    #[inline(always)]
    fn step(&mut self, progress: &mut Self::State, partition: &mut Partition) -> Option<Datum> {
        let varies = self.constants.map(|(position, _)| partition.varies(self.first + position));
        let row = partition.current(self.first..partition.types().len());
        for (index, (position, name)) in self.constants.into_iter().enumerate() {
            if varies[index] {
                progress.constants[index].check(row.get(position), name);
            }
        }
        self.function.step(&mut progress.state, row).into_result()
    }
}

/// Feeds it only the rows where a leading condition is true, and repeats its result for the others.
/// As under `FILTER`, their other arguments are not evaluated.
pub struct When<F, const N: usize> {
    each_row: EachRow<F, N>,
    result: Type,
}

impl<F, const N: usize> When<F, N> {
    pub fn new(
        call: &Call<'_>,
        result: Type,
        new: fn(&Call<'_>) -> F,
        constants: Constants<N>,
    ) -> Self {
        let each_row = EachRow::new(&Call { types: &call.types[1..], ..*call }, new, constants);
        Self { each_row: EachRow { first: 1, ..each_row }, result }
    }
}

impl<F: EventFunction, const N: usize> WindowFunction for When<F, N> {
    type State = (Progress<F::State, N>, Option<Kept>);

    fn step(&mut self, state: &mut Self::State, partition: &mut Partition) -> Option<Datum> {
        let (progress, previous) = state;
        if !partition.current(0..1).is_true(0) {
            return previous.as_ref().map(Kept::value).into_result();
        }
        let result = self.each_row.step(progress, partition);
        // SAFETY: a result is of the function's declared type.
        *previous = result.map(|datum| unsafe { Value::new(datum, self.result) }.keep());
        result
    }
}

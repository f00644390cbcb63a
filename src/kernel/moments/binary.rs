//! The binary format, on disk and on the wire. Every integer is big-endian.

use allocator_api2::vec::Vec;

use super::{Damage, Digit, Moments, OUT_OF_RANGE, UNKNOWN_VERSION, VERSION, ensure};
use crate::Host;
use crate::bytes::Bytes;
use crate::number::Exact;

const CUT_SHORT: Damage = Damage("It is cut short, or a length in it is wrong.");

/// No sum has a digit this far from the point. It keeps arithmetic on places from overflowing.
const MAX_PLACE: u32 = 1 << 20;

impl<D: Digit, H: Host> Moments<D, H> {
    pub fn to_bytes(&self) -> Bytes<H> {
        let mut out = Bytes::from([VERSION].as_slice());
        for count in self.stored_counts() {
            out.push(&count.to_be_bytes());
        }
        if D::HAS_SCALE {
            out.push(&self.scale.to_be_bytes());
        }
        for number in [&self.sum, &self.squares] {
            out.push(&[number.negative.into()]);
            out.push(&number.place.to_be_bytes());
            out.push(&(number.digits.len() as u32).to_be_bytes());
            for digit in number.digits.iter().rev() {
                out.push(&(*digit).into().to_be_bytes()[8 - size_of::<D>()..]);
            }
        }
        out
    }

    /// Reads bytes from outside, with every check.
    pub fn from_untrusted_bytes(bytes: &[u8]) -> Result<Self, Damage> {
        Self::from_bytes(bytes)?.possible()
    }

    /// Reads a stored value, whose sums were checked against each other on the way in.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, Damage> {
        let input = &mut bytes;
        ensure(take(input)? == [VERSION], UNKNOWN_VERSION)?;
        let counts = [take(input)?, take(input)?, take(input)?, take(input)?];
        let scale = if D::HAS_SCALE { u16::from_be_bytes(take(input)?) } else { 0 };
        let (sum, squares) = (Self::read_number(input)?, Self::read_number(input)?);
        ensure(input.is_empty(), Damage("There are bytes after its end."))?;
        Self::new(counts.map(i64::from_be_bytes), scale, sum, squares)
    }

    fn read_number(input: &mut &[u8]) -> Result<Exact<D, H>, Damage> {
        let [sign] = take(input)?;
        let place = i32::from_be_bytes(take(input)?);
        let len = u32::from_be_bytes(take(input)?);
        let bytes = input.split_off(..len as usize * size_of::<D>()).ok_or(CUT_SHORT)?;
        ensure(place.unsigned_abs() < MAX_PLACE && len < MAX_PLACE, OUT_OF_RANGE)?;

        let mut digits = Vec::with_capacity_in(len as usize, H::default());
        digits.extend(bytes.rchunks(size_of::<D>()).map(|bytes| {
            let value = bytes.iter().fold(0, |high, byte| high << 8 | u64::from(*byte));
            D::try_from(value).unwrap_or_default()
        }));
        let number = Exact::new(sign == 1, place, digits);
        let as_written = (u8::from(number.negative), number.place, number.digits.len() as u32);
        ensure(as_written == (sign, place, len), Damage("A sum is not in its shortest form."))?;
        Ok(number)
    }
}

fn take<const N: usize>(input: &mut &[u8]) -> Result<[u8; N], Damage> {
    let (taken, rest) = input.split_first_chunk().ok_or(CUT_SHORT)?;
    *input = rest;
    Ok(*taken)
}

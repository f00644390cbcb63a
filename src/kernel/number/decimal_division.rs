//! Quotients and square roots, with the scale and the rounding of PostgreSQL's `numeric`.

use allocator_api2::vec::Vec;

use super::{BASE, Decimal, Scaled};
use crate::Host;

/// A quotient gets at least this many significant digits, within `MAX_QUOTIENT_SCALE` decimals.
const MIN_SIGNIFICANT: i32 = 16;
const MAX_QUOTIENT_SCALE: i32 = 1000;

impl<H: Host> Scaled<H> {
    /// Divides by the product of two counts, neither of them zero, as `numeric`'s `/` would.
    pub fn divide(self, divisors: [u64; 2]) -> Self {
        let divisor = u128::from(divisors[0]) * u128::from(divisors[1]);
        let scale = self.quotient_scale(divisor);

        // Cut below the first decimal that rounding drops; nothing lower can change the result.
        let (dividend, place) = (&self.value, (-i32::from(scale) - 1).div_euclid(4));
        let mut digits = Vec::new_in(H::default());
        digits.extend((place..dividend.end()).map(|place| dividend.digit_at(place)));
        match u64::try_from(divisor) {
            Ok(divisor) => divide_digits(&mut digits, divisor),
            Err(_) => divisors.into_iter().for_each(|part| divide_digits(&mut digits, part)),
        }
        Self { value: Decimal::new(dividend.negative, place, digits).round(scale), scale }
    }

    /// The rule of `select_div_scale`, which estimates the quotient from both leading digits.
    fn quotient_scale(&self, divisor: u128) -> u16 {
        let divisor_place = divisor.ilog10() / 4;
        let divisor_leading = divisor / u128::from(BASE).pow(divisor_place);
        let leading = self.value.digits.last();
        let place = leading.map_or(0, |_| self.value.end() - 1);
        let below = u128::from(leading.copied().unwrap_or(0)) <= divisor_leading;
        let quotient_place = place - divisor_place as i32 - i32::from(below);
        let scale = (MIN_SIGNIFICANT - 4 * quotient_place).max(self.scale.into());
        scale.min(MAX_QUOTIENT_SCALE) as u16
    }

    /// The square root of the magnitude, rounded to the same scale.
    pub fn sqrt(self) -> Self {
        let scale = i32::from(self.scale);
        let square = self.value.times_power_of_ten(2 * scale);
        // The nearest whole root of s is ⌈⌊√(4s)⌋ ÷ 2⌉.
        let root = match square.whole_part().and_then(|square| square.checked_mul(4)) {
            Some(fourfold) => Decimal::from_integer(fourfold.isqrt().div_ceil(2) as i128),
            None => {
                let root = ((square.to_big() * 4u8).sqrt() + 1u8) / 2u8;
                Decimal::from_limbs(false, &mut root.to_u64_digits())
            }
        };
        Self { value: root.times_power_of_ten(-scale), scale: self.scale }
    }
}

fn divide_digits(digits: &mut [u16], divisor: u64) {
    // Hardware division is slow, so each one yields as many digits as 64 bits have room for.
    let base = u64::from(BASE);
    let group = (divisor.leading_zeros() as usize / 14).clamp(1, 4);
    let mut remainder = 0;
    for chunk in digits.rchunks_mut(group) {
        let append = |high: u128, digit: &u16| high * u128::from(base) + u128::from(*digit);
        let dividend = chunk.iter().rev().fold(u128::from(remainder), append);
        let mut quotient = match u64::try_from(dividend) {
            Ok(dividend) => dividend / divisor,
            Err(_) => (dividend / u128::from(divisor)) as u64,
        };
        remainder = (dividend as u64).wrapping_sub(quotient.wrapping_mul(divisor));
        for digit in chunk {
            *digit = (quotient % base) as u16;
            quotient /= base;
        }
    }
}

//! Exact decimal numbers: construction, products, rounding and text.

use std::fmt;

use allocator_api2::vec::Vec;
use num_bigint::BigUint;

use super::{Exact, limbs};
use crate::Host;

/// The base of PostgreSQL's `numeric`, whose rules for a quotient's scale are in terms of it.
pub const BASE: u16 = 10_000;

/// The most decimals that a `numeric` has.
pub const MAX_SCALE: u16 = 16_383;

/// An exact number in base 10,000.
pub type Decimal<H> = Exact<u16, H>;

/// A decimal, and the number of decimals to show it with.
#[derive(Clone, Debug)]
pub struct Scaled<H: Host> {
    pub value: Decimal<H>,
    pub scale: u16,
}

impl<H: Host> Decimal<H> {
    pub fn from_integer(value: i128) -> Self {
        let magnitude = value.unsigned_abs();
        Self::from_limbs(value < 0, &mut [magnitude as u64, (magnitude >> 64) as u64])
    }

    /// A whole number from its binary magnitude, which is used up.
    pub(crate) fn from_limbs(negative: bool, mut magnitude: &mut [u64]) -> Self {
        let base = u64::from(BASE);
        let mut digits = Vec::with_capacity_in(5 * magnitude.len(), H::default());
        while magnitude.len() > 1 {
            H::checkpoint();
            let top = magnitude.len() - 1;
            if magnitude[top] == 0 {
                magnitude = &mut magnitude[..top];
            } else {
                let chunk = limbs::divide(magnitude, base.pow(4));
                digits.extend([0, 1, 2, 3].map(|power| (chunk / base.pow(power) % base) as u16));
            }
        }
        let mut rest = magnitude.first().copied().unwrap_or(0);
        while rest != 0 {
            digits.push((rest % base) as u16);
            rest /= base;
        }
        Self::new(negative, 0, digits)
    }

    /// The number whose digits, before carrying, are the signed `cells`. Each is below 2⁶².
    pub(crate) fn from_cells(place: i32, cells: &[u64]) -> Self {
        let base = i64::from(BASE);
        let mut digits = Vec::with_capacity_in(cells.len() + 5, H::default());
        let mut carry_through = |sign: i64| {
            digits.clear();
            let mut carry = 0;
            for cell in cells {
                carry += sign * cell.cast_signed();
                digits.push(carry.rem_euclid(base) as u16);
                carry = carry.div_euclid(base);
            }
            while carry > 0 {
                digits.push((carry % base) as u16);
                carry /= base;
            }
            carry
        };
        let negative = carry_through(1) < 0 && carry_through(-1) == 0;
        Self::new(negative, place, digits)
    }

    /// Σ `sign × left × right`.
    pub fn sum_of_products(terms: &[(i64, &Self, &Self)]) -> Self {
        let terms = || terms.iter().filter(|(_, left, right)| !left.is_zero() && !right.is_zero());
        let place = terms().map(|(_, left, right)| left.place + right.place).min().unwrap_or(0);
        let end = terms().map(|(_, left, right)| left.end() + right.end()).max().unwrap_or(0);
        let mut cells = Vec::new_in(H::default());
        cells.resize((end - place) as usize, 0u64);
        for (sign, left, right) in terms() {
            let start = (left.place + right.place - place) as usize;
            let sign = if left.negative == right.negative { *sign } else { -sign };
            for (offset, digit) in left.digits.iter().enumerate().filter(|(_, digit)| **digit != 0)
            {
                H::checkpoint();
                let factor = sign * i64::from(*digit);
                for (cell, other) in cells[start + offset..].iter_mut().zip(&right.digits) {
                    *cell = cell.wrapping_add_signed(factor * i64::from(*other));
                }
            }
        }
        Self::from_cells(place, &cells)
    }

    /// `self + weight × (high − self)`
    pub fn interpolate(self, high: &Self, weight: &Self) -> Self {
        if weight.is_zero() {
            return self;
        }
        let one = Self::from_integer(1);
        Self::sum_of_products(&[(1, &one, &self), (1, weight, high), (-1, weight, &self)])
    }

    pub fn times_power_of_ten(mut self, power: i32) -> Self {
        let (factor, mut carry) = (10u32.pow(power.rem_euclid(4) as u32), 0);
        for digit in &mut self.digits {
            carry += u32::from(*digit) * factor;
            *digit = (carry % u32::from(BASE)) as u16;
            carry /= u32::from(BASE);
        }
        if carry != 0 {
            self.digits.push(carry as u16);
        }
        Self::new(self.negative, self.place + power.div_euclid(4), self.digits)
    }

    /// The fewest decimals that show it whole.
    pub fn decimals(&self) -> u32 {
        let Some(last) = self.digits.first() else { return 0 };
        let zeros = [10, 100, 1000].iter().filter(|power| last % **power == 0).count();
        (-4 * self.place - zeros as i32).max(0) as u32
    }

    /// Rounds to `scale` decimals, halves away from zero.
    pub fn round(mut self, scale: u16) -> Self {
        // Add 5 at the first decimal that goes, then cut.
        let position = -i32::from(scale) - 1 - 4 * self.place;
        let Ok(position) = usize::try_from(position) else { return self };
        let (index, unit) = (position / 4, 10u16.pow(position as u32 % 4));
        if index >= self.digits.len() {
            self.digits.clear();
            return Self::new(false, 0, self.digits);
        }
        self.digits[..index].fill(0);
        self.digits[index] += 5 * unit;
        self.digits[index] -= self.digits[index] % (10 * unit);
        let mut carry = 0;
        for digit in &mut self.digits[index..] {
            (*digit, carry) = ((*digit + carry) % BASE, (*digit + carry) / BASE);
        }
        if carry != 0 {
            self.digits.push(carry);
        }
        Self::new(self.negative, self.place, self.digits)
    }

    /// With no trailing zeros, as `trim_scale` shows it. Rounds past [`MAX_SCALE`] decimals.
    pub fn trimmed(self) -> Scaled<H> {
        let value = self.round(MAX_SCALE);
        Scaled { scale: value.decimals() as u16, value }
    }

    /// The whole part of the magnitude, if it fits.
    pub fn whole_part(&self) -> Option<u128> {
        (0..self.end()).rev().try_fold(0u128, |whole, place| {
            whole.checked_mul(BASE.into())?.checked_add(self.digit_at(place).into())
        })
    }

    /// The whole part of the magnitude.
    pub(crate) fn to_big(&self) -> BigUint {
        let mut whole = BigUint::ZERO;
        for chunk in (0..(self.end() + 3) / 4).rev() {
            H::checkpoint();
            let digits = (0..4).rev().map(|index| u64::from(self.digit_at(4 * chunk + index)));
            whole *= u64::from(BASE).pow(4);
            whole += digits.fold(0, |high, digit| high * u64::from(BASE) + digit);
        }
        whole
    }

    pub(super) fn digit_at(&self, place: i32) -> u16 {
        let index = usize::try_from(place - self.place).ok();
        index.and_then(|index| self.digits.get(index)).copied().unwrap_or(0)
    }

    /// Reads `[-]digits[.digits]`, of at most `max_length` characters.
    pub fn parse(text: &str, max_length: usize) -> Option<Self> {
        let (negative, rest) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest));
        let (whole, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
        if text.len() > max_length || !is_digits(whole) || !is_digits(fraction) {
            return None;
        }
        let value = |group: &[u8]| group.iter().fold(0, |sum, c| sum * 10 + u16::from(c - b'0'));
        let padded = |group: &[u8]| value(group) * 10u16.pow(4 - group.len() as u32);
        let mut digits = Vec::new_in(H::default());
        digits.extend(fraction.as_bytes().chunks(4).rev().map(padded));
        let place = -(digits.len() as i32);
        digits.extend(whole.as_bytes().rchunks(4).map(value));
        Some(Self::new(negative, place, digits))
    }
}

/// Every digit, with no exponent and no trailing zeros.
impl<H: Host> fmt::Display for Decimal<H> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let top = (self.end() - 1).max(0);
        write!(out, "{}{}", if self.negative { "-" } else { "" }, self.digit_at(top))?;
        for place in (0..top).rev() {
            write!(out, "{:04}", self.digit_at(place))?;
        }
        let decimals = self.decimals() as i32;
        for shown in (0..decimals).step_by(4) {
            let width = (decimals - shown).min(4) as u32;
            let digit = self.digit_at(-1 - shown / 4) / 10u16.pow(4 - width);
            let point = if shown == 0 { "." } else { "" };
            write!(out, "{point}{digit:0width$}", width = width as usize)?;
        }
        Ok(())
    }
}

//! Wide integers as slices of 64-bit limbs, least significant first.

/// Adds or subtracts the magnitude `term` in two's complement. `total` must be at least as long.
#[inline(always)]
pub fn add(total: &mut [u64], term: &[u64], subtract: bool) {
    // Subtracting is adding the complement and one, with no branch on a sign that may be random.
    let complement = u64::from(subtract).wrapping_neg();
    let (low, high) = total.split_at_mut(term.len());
    let mut carry = subtract;
    for (limb, term) in low.iter_mut().zip(term) {
        (*limb, carry) = limb.carrying_add(term ^ complement, carry);
    }
    if carry != subtract {
        std::hint::cold_path();
        for limb in high {
            (*limb, carry) = limb.carrying_add(complement, carry);
            if carry == subtract {
                break;
            }
        }
    }
}

#[inline]
pub fn is_negative(signed: &[u64]) -> bool {
    signed.last().is_some_and(|top| top.cast_signed() < 0)
}

/// Replaces a two's complement value with its magnitude, and tells whether it was negative.
#[inline]
pub fn take_sign(signed: &mut [u64]) -> bool {
    let negative = is_negative(signed);
    if negative {
        let mut carry = true;
        for limb in signed {
            (*limb, carry) = (!*limb).overflowing_add(carry.into());
        }
    }
    negative
}

/// Adds `term × factor` to the start of `total`, whose next limb must be zero and takes the carry.
#[inline]
pub fn add_multiple(total: &mut [u64], term: &[u64], factor: u64) {
    let mut carry = 0;
    for (limb, term) in total.iter_mut().zip(term) {
        (*limb, carry) = term.carrying_mul_add(factor, carry, *limb);
    }
    total[term.len()] = carry;
}

/// Divides a magnitude in place, and returns the remainder.
pub fn divide(limbs: &mut [u64], divisor: u64) -> u64 {
    let mut remainder = 0;
    for limb in limbs.iter_mut().rev() {
        let dividend = u128::from(remainder) << 64 | u128::from(*limb);
        *limb = (dividend / u128::from(divisor)) as u64;
        remainder = (dividend as u64).wrapping_sub(limb.wrapping_mul(divisor));
    }
    remainder
}

/// `value << shift`, for a shift below 64.
#[inline(always)]
pub fn shifted(value: u128, shift: u32) -> [u64; 3] {
    let shift = shift & 63;
    let high = (value >> 64) << shift;
    [(value as u64) << shift, (value << shift >> 64) as u64, (high >> 64) as u64]
}

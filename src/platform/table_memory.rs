//! Memory for large tables: zeroed on first touch, and on huge pages where the system has them.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use pages::Pages;

/// What a search may need beside its table: weights, caches and stacks.
const SPARE_BYTES: usize = 48 << 20;

/// A slice that starts at a page boundary. Its elements are never dropped.
pub(crate) struct TableMemory<T> {
    /// Only ever reached through its raw pointer: a `&[u8]` would promise that no thread writes.
    pages: Pages,
    start: usize,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Zeroable> TableMemory<T> {
    /// Of a size at which a failure means that no other allocation would succeed either.
    pub(crate) fn small(len: usize) -> Self {
        Self::new(len)
            .unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>()))
    }

    /// Refuses a size that would leave too little for the allocations that cannot report a failure.
    pub(crate) fn leaving_room(len: usize) -> io::Result<Self> {
        let mut spare = Vec::<u8>::new();
        spare.try_reserve_exact(SPARE_BYTES)?;
        std::hint::black_box(&spare);
        Self::new(len)
    }

    pub(crate) fn new(len: usize) -> io::Result<Self> {
        let bytes = len
            .checked_mul(size_of::<T>())
            .and_then(|bytes| {
                bytes.checked_next_multiple_of(pages::BYTES)?.checked_add(pages::BYTES)
            })
            .ok_or(io::ErrorKind::OutOfMemory)?;
        let pages = pages::zeroed(bytes)?;
        let start = pages.as_mut_ptr().addr().wrapping_neg() % pages::BYTES;
        Ok(TableMemory { pages, start, len, element: PhantomData })
    }

    /// Zeroes it all: by fresh pages if the system takes the old ones back, and else by writing.
    pub(crate) fn clear(&mut self) {
        match pages::ARE_RETURNED.then(|| Self::new(self.len)) {
            Some(Ok(fresh)) => *self = fresh,
            _ => self.fill_with(T::zeroed),
        }
    }
}

impl<T: Zeroable> Deref for TableMemory<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the pages have room for `len` elements after the aligned `start`, and began as zeros.
        unsafe {
            std::slice::from_raw_parts(self.pages.as_mut_ptr().add(self.start).cast(), self.len)
        }
    }
}

impl<T: Zeroable> DerefMut for TableMemory<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe {
            std::slice::from_raw_parts_mut(self.pages.as_mut_ptr().add(self.start).cast(), self.len)
        }
    }
}

#[cfg(any(unix, windows))]
mod pages {
    pub(super) use memmap2::MmapRaw as Pages;

    /// Of a huge page.
    pub(super) const BYTES: usize = 2 << 20;
    pub(super) const ARE_RETURNED: bool = true;

    pub(super) fn zeroed(bytes: usize) -> std::io::Result<Pages> {
        let pages = Pages::from(memmap2::MmapMut::map_anon(bytes)?);
        #[cfg(target_os = "linux")]
        if let Err(error) = pages.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Ok(pages)
    }
}

#[cfg(not(any(unix, windows)))]
mod pages {
    use std::io;
    use std::sync::atomic::AtomicU8;

    pub(super) const BYTES: usize = 4096;
    /// WebAssembly's memory never shrinks.
    pub(super) const ARE_RETURNED: bool = false;

    pub(super) struct Pages(Vec<AtomicU8>);

    impl Pages {
        #[inline(always)]
        pub(super) fn as_mut_ptr(&self) -> *mut u8 {
            self.0.as_ptr().cast_mut().cast()
        }
    }

    pub(super) fn zeroed(bytes: usize) -> io::Result<Pages> {
        bytemuck::try_zeroed_vec(bytes).map(Pages).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }
}

/// Where `hash` belongs among `slots`: the high half of their product.
#[inline(always)]
pub(crate) fn slot(hash: u64, slots: usize) -> usize {
    if usize::BITS <= 32 { narrow_slot(hash, slots as u32) } else { wide_slot(hash, slots) }
}

#[inline(always)]
fn wide_slot(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> 64) as usize
}

/// The same where a product of 128 bits would be a slow call.
#[inline(always)]
fn narrow_slot(hash: u64, slots: u32) -> usize {
    let [high, low] = [hash >> 32, hash & 0xFFFF_FFFF].map(|half| half * u64::from(slots));
    ((high + (low >> 32)) >> 32) as usize
}

/// Starts to fetch the cache line in which `place` begins.
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm processor has the instruction, and a prefetch changes nothing.
    unsafe {
        let address = std::ptr::from_ref(place);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = place;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_has_the_same_slot_on_every_processor() {
        let mut random = fastrand::Rng::with_seed(1);
        let drawn = (0..10_000).map(|_| (random.u64(..), random.u32(..)));
        for (hash, slots) in drawn.chain([(u64::MAX, u32::MAX), (0, 1)]) {
            assert_eq!(narrow_slot(hash, slots), wide_slot(hash, slots as usize));
        }
    }
}

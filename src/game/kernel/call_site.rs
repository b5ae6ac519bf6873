//! Compiling a piece of generic code for one instruction set, under its own name in a profile.
#![allow(unsafe_code)]

/// One use of [`vectorised!`]. Each function runs `body`, compiled for the set that it is named for.
pub(crate) trait CallSite {
    fn portable<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The processor must have the instructions that `Avx2::detect` asks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx2<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The processor must have the instructions that `Avx512Vl::detect` asks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512vl<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The processor must have the instructions that `Avx512::detect` asks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512<R>(body: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The processor must have the instructions that `Neon::detect` asks for.
    #[cfg(target_arch = "aarch64")]
    unsafe fn neon<R>(body: impl FnOnce() -> R) -> R;
}

/// Runs `body` as a function of its own, compiled for the instruction set of `kernel`. Only what
/// is `#[inline(always)]` is compiled with it. The function is declared here, inside its caller,
/// so that a profile shows it as `caller::Site::avx2`. It takes what it uses by value, which spares
/// the solver a load for each.
macro_rules! vectorised {
    ($kernel:expr, $body:expr) => {{
        struct Site;

        #[allow(unsafe_code)]
        impl $crate::game::kernel::CallSite for Site {
            #[inline(never)]
            fn portable<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            unsafe fn avx2<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd")]
            #[target_feature(enable = "avx512dq,avx512vl")]
            unsafe fn avx512vl<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd")]
            #[target_feature(enable = "avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512vnni")]
            #[target_feature(enable = "avx512vpopcntdq")]
            unsafe fn avx512<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            #[cfg(target_arch = "aarch64")]
            #[target_feature(enable = "neon")]
            unsafe fn neon<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
        }

        $crate::game::kernel::Kernel::call::<Site, _>(
            $kernel,
            #[inline(always)]
            move || $body,
        )
    }};
}

pub(crate) use vectorised;

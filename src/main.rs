/// glibc's allocator peaks about 1 MiB lower, but keeps the memory of deleted objects, as
/// jemalloc does without a thread of its own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cr_state_metrics::main()
}

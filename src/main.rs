/// glibc's allocator keeps the memory of deleted objects.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cr_state_metrics::main()
}

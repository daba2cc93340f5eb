fn main() -> std::process::ExitCode {
    cr_state_metrics::main()
}

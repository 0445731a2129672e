//! The command line.

fn main() -> std::process::ExitCode {
    csrlens::cli::main()
}

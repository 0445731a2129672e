//! The page's web workers.

fn main() {
    csrlens::web::run_worker();
}

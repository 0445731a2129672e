//! The page.

fn main() {
    csrlens::web::run_app();
}

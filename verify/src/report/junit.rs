//! Reports for CI servers.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Summary, Verdict};

impl Summary {
    /// JUnit XML with a test case for each script. One that is inconclusive fails, since it must not look like a pass.
    pub fn to_junit(&self) -> String {
        let mut suite = TestSuite::new(self.engines.join(" to "));
        for report in &self.scripts {
            let mut status = match report.verdict {
                Verdict::Same => TestCaseStatus::success(),
                Verdict::Skipped => TestCaseStatus::skipped(),
                Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
                _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
            };
            status.set_type(report.verdict.to_string()).set_message(report.reason.lines().next().unwrap_or_default());
            status.set_description(report.details());
            let mut case = TestCase::new(&report.script, status);
            case.set_classname("sqlx-translate.verify").set_time(Duration::from_secs_f64(report.seconds));
            if report.verdict == Verdict::Same {
                case.set_system_out(report.to_string());
            }
            suite.add_test_case(case);
        }
        let mut document = quick_junit::Report::new("sqlx-translate verify");
        document.add_test_suite(suite).to_string().expect("writing to memory cannot fail")
    }
}

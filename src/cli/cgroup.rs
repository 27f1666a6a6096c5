//! The caps on memory that Linux's control groups put on this process, in versions 1 and 2.

use std::path::{Component, Path};

use super::memory::{number, read};

struct Version {
    /// The type of its file system.
    system: &'static str,
    /// What /proc/self/cgroup calls the hierarchy.
    controller: &'static str,
    usual_place: &'static str,
    /// Each file that holds a cap, with the label of its line.
    caps: [(&'static str, &'static str); 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        system: "cgroup",
        controller: "memory",
        usual_place: "/sys/fs/cgroup/memory",
        // The second also counts the ancestors that a container cannot see.
        caps: [("memory.limit_in_bytes", ""), ("memory.stat", "hierarchical_memory_limit ")],
    },
    Version {
        system: "cgroup2",
        controller: "",
        usual_place: "/sys/fs/cgroup",
        caps: [("memory.max", ""), ("memory.high", "")],
    },
];

/// The least cap of the process's groups and their ancestors. `root` is the folder that holds /proc and /sys.
pub fn memory_cap(root: &Path) -> Option<usize> {
    let (groups, mounts) = (read(root.join("proc/self/cgroup")), read(root.join("proc/self/mountinfo")));
    let mut caps = Vec::new();
    for version in &VERSIONS {
        let group = groups.lines().find_map(|line| version.group(line)).unwrap_or("/");
        let mounted = mounts.lines().filter_map(|line| version.mount(line));
        for (top, place) in mounted.chain([("/".into(), version.usual_place.into())]) {
            let Ok(below) = Path::new(group).strip_prefix(top) else { continue };
            // A group outside the part that is mounted is written with `..`.
            if below.components().any(|part| part == Component::ParentDir) {
                continue;
            }
            for folder in below.ancestors().map(|group| root.join(place.trim_start_matches('/')).join(group)) {
                caps.extend(version.caps.iter().filter_map(|(file, label)| number(&read(folder.join(file)), label)));
            }
        }
    }
    caps.into_iter().min()
}

impl Version {
    /// Reads the process's group from a line such as `4:memory:/slurm/job_7`.
    fn group<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        controllers.split(',').any(|name| name == self.controller).then_some(group)
    }

    /// From a line of mountinfo: the group that is mounted, and where.
    fn mount(&self, line: &str) -> Option<(String, String)> {
        let (mount, system) = line.split_once(" - ")?;
        let mut words = system.split([' ', ',']);
        let fits = words.next() == Some(self.system)
            && (self.controller.is_empty() || words.any(|option| option == self.controller));
        let mut paths = mount.split(' ').skip(3).map(|path| path.replace("\\040", " ").replace("\\134", "\\"));
        paths.next().zip(paths.next()).filter(|_| fits)
    }
}

#[cfg(test)]
mod tests {
    const NONE: &str = "9223372036854771712\n";

    fn cap(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<usize> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in [("proc/self/cgroup", groups), ("proc/self/mountinfo", mounts)].iter().chain(files) {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        super::memory_cap(root.path())
    }

    #[test]
    fn a_slurm_job_of_version_1_caps_its_steps() {
        let files = [
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", NONE),
            ("sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "5000\n"),
            ("sys/fs/cgroup/memory/slurm/job_7/step_0/memory.limit_in_bytes", NONE),
            ("sys/fs/cgroup/memory/slurm/job_8/memory.limit_in_bytes", "10\n"),
        ];
        assert_eq!(cap("5:cpu:/slurm/job_8\n4:memory:/slurm/job_7/step_0\n0::/\n", "", &files), Some(5000));
    }

    #[test]
    fn the_least_cap_of_version_2_counts_wherever_it_is_mounted() {
        let mounts = "46 36 0:42 / /my\\040groups rw,relatime shared:4 - cgroup2 cgroup2 rw\n";
        let files = [
            ("my groups/a/memory.max", "3000\n"),
            ("my groups/a/b:c/memory.max", "max\n"),
            ("my groups/a/b:c/d/memory.max", "4000\n"),
            ("my groups/a/e/memory.high", "2000\n"),
        ];
        assert_eq!(cap("0::/a/b:c/d\n", mounts, &files), Some(3000));
        assert_eq!(cap("0::/a/e\n", mounts, &files), Some(2000));
        assert_eq!(cap("0::/other\n", mounts, &files), None);
        assert_eq!(cap("0::/../my groups/a\n", mounts, &files), None);
    }

    #[test]
    fn a_container_sees_only_part_of_the_hierarchy() {
        let mounts = "40 36 0:36 /docker/c1 /groups rw - cgroup cgroup rw,cpu,memory\n";
        let groups = "4:cpu,memory:/docker/c1/inner\n";
        assert_eq!(cap(groups, mounts, &[("groups/inner/memory.limit_in_bytes", "700\n")]), Some(700));
        let files =
            [("groups/memory.limit_in_bytes", NONE), ("groups/memory.stat", "rss 1\nhierarchical_memory_limit 900\n")];
        assert_eq!(cap(groups, mounts, &files), Some(900));
    }
}

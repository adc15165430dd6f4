//go:build unix

package bot

import (
	"os/exec"
	"syscall"
)

// A group is a process group that holds a program and its children.
type group struct {
	id int
	// watchdog leads the group, and kills it when its input closes. The system
	// closes that even if we are killed outright.
	watchdog *exec.Cmd
}

func startGroup(cmd *exec.Cmd) (g group, err error) {
	watchdog := exec.Command("/bin/sh", "-c", "read _; kill -KILL 0")
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err = watchdog.StdinPipe(); err != nil {
		return g, err
	}
	// A container may have no shell. Its processes end with the first one anyway.
	if watchdog.Start() == nil {
		g = group{watchdog.Process.Pid, watchdog}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	switch err = cmd.Start(); {
	case err != nil && g.watchdog != nil:
		g.kill()
	case err == nil && g.watchdog == nil:
		g.id = cmd.Process.Pid
	}
	return g, err
}

func (g group) kill() {
	_ = syscall.Kill(-g.id, syscall.SIGKILL) // The group may be empty by now.
	if g.watchdog != nil {
		_ = g.watchdog.Wait()
	}
}

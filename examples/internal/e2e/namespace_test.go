package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestAHostIsReachedFromAnotherMachine(t *testing.T) {
	t.Parallel()
	ip := need(t, "ip")
	here := fmt.Sprint("gridgame-host-", os.Getpid())
	there := fmt.Sprint("gridgame-guest-", os.Getpid())
	for _, name := range []string{here, there} {
		if out, err := exec.Command(ip, "netns", "add", name).CombinedOutput(); err != nil {
			t.Skipf("network namespaces need root: %s", out)
		}
		t.Cleanup(func() { exec.Command(ip, "netns", "delete", name).Run() })
	}
	for _, command := range []string{
		"-n " + here + " link add wire type veth peer name wire netns " + there,
		"-n " + here + " address add 192.168.77.1/24 dev wire",
		"-n " + there + " address add 192.168.77.2/24 dev wire",
		"-n " + here + " link set wire up",
		"-n " + there + " link set wire up",
	} {
		if out, err := exec.Command(ip, strings.Fields(command)...).CombinedOutput(); err != nil {
			t.Fatalf("ip %s: %s", command, out)
		}
	}
	startIn := func(namespace string, args ...string) *process {
		return launch(t, t.TempDir(), exec.Command(ip, append([]string{"netns", "exec", namespace, binary(t, "gomoku")}, args...)...))
	}

	owner := startIn(here, "host")
	link := owner.await(`http://192\.168\.77\.1:7342/\S+`)
	guest := startIn(there, "join", "-name", "ada", "192.168.77.1")
	owner.await("ada, at 192.168.77.2, asks for the seat")
	owner.say("yes", "h8", "resign")
	guest.say("h9")
	agreeOnTheEnd(t, guest, startIn(there, "join", "-watch", link))
}

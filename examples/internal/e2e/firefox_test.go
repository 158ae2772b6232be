package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// A firefox is a page of headless Firefox, driven by WebDriver BiDi.
type firefox struct {
	*testing.T
	ctx   context.Context
	ws    *websocket.Conn
	page  string
	calls int
}

func newFirefox(t *testing.T) *firefox {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, need(t, "firefox-esr"), "--headless", "--no-remote", "--profile", t.TempDir(), "--remote-debugging-port", "0")
	cmd.Env = append(cmd.Environ(), "HOME="+t.TempDir())
	log, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cancel(); cmd.Wait() })
	var url string
	for lines := bufio.NewScanner(log); url == "" && lines.Scan(); {
		_, url, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go io.Copy(io.Discard, log)
	ws, _, err := websocket.Dial(ctx, url+"/session", nil)
	if err != nil {
		t.Fatal(err)
	}
	f := &firefox{T: t, ctx: ctx, ws: ws}
	f.call("session.new", `{"capabilities": {}}`)
	t.Cleanup(func() { f.call("browser.close", `{}`); cmd.Wait() })
	f.page = f.call("browsingContext.create", `{"type": "tab"}`).Context
	return f
}

// A result has what is read of any command's.
type result struct {
	Context string
	Result  struct{ Value string }
}

func (f *firefox) call(method, params string) result {
	f.Helper()
	f.calls++
	command := fmt.Appendf(nil, `{"id": %d, "method": %q, "params": %s}`, f.calls, method, params)
	var reply struct {
		Message string
		Result  result
	}
	err := f.ws.Write(f.ctx, websocket.MessageText, command)
	if err == nil {
		err = wsjson.Read(f.ctx, f.ws, &reply)
	}
	if err != nil || reply.Message != "" {
		f.Fatalf("%s: %v %s", method, err, reply.Message)
	}
	return reply.Result
}

func (f *firefox) open(game string, args ...string) {
	url := start(f, f.TempDir(), game, append([]string{"web"}, args...)...).await(anyLink)
	f.call("browsingContext.navigate", fmt.Sprintf(`{"context": %q, "url": %q, "wait": "complete"}`, f.page, url))
}

// await returns the value of a script, once it has one.
func (f *firefox) await(script string) (value string) {
	f.Helper()
	expression, _ := json.Marshal("String((" + script + ") || '')")
	params := fmt.Sprintf(`{"expression": %s, "target": {"context": %q}, "awaitPromise": false}`, expression, f.page)
	has := func() bool {
		value = f.call("script.evaluate", params).Result.Value
		return value != ""
	}
	if !eventually(has) {
		f.Fatalf("never %s", script)
	}
	return value
}

func (f *firefox) sees(text string) {
	f.Helper()
	f.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

func (f *firefox) click(selector string) {
	f.Helper()
	place := f.await(fmt.Sprintf("(r => r && `\"x\": ${r.x + r.width/2 | 0}, \"y\": ${r.y + r.height/2 | 0}`)(document.querySelector(%q)?.getBoundingClientRect())", selector))
	f.call("input.performActions", fmt.Sprintf(`{"context": %q, "actions": [{"type": "pointer", "id": "mouse", "actions": [
		{"type": "pointerMove", %s}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]}`, f.page, place))
}

func TestInFirefox(t *testing.T) {
	f := newFirefox(t)
	f.open("tictactoe", "-players", "human,human")
	for ply, cell := range []string{"a1", "b1", "a2", "b2", "a3"} {
		f.click("[data-cell=" + cell + "]")
		f.await(fmt.Sprintf(`document.querySelector("#timeline").value == %d`, ply+1))
	}
	f.sees("X wins")
	f.click("[aria-label='Play again']")
	f.sees("X to move")

	f.open("hearts", "-seed", "1")
	f.click(".near .piece.legal")
	f.sees("card 2 of 3")
}

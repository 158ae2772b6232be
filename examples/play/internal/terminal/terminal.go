// Package terminal draws screens on a full-screen terminal, and as plain text.
package terminal

import (
	"io"
	"os"

	tea "charm.land/bubbletea/v2"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/grid"
)

// Run takes over the terminal until the host ends, and then restores it.
func Run(conn ui.Conn, in io.Reader, out io.Writer) error {
	env := os.Environ()
	if os.Getenv("NO_COLOR") != "" {
		env = append(env, "NO_COLOR=1") // any value counts, but Bubble Tea knows only true ones
	}
	// The host handles signals, since it must save first.
	_, err := tea.NewProgram(NewModel(conn), tea.WithInput(in), tea.WithOutput(out), tea.WithEnvironment(env), tea.WithoutSignalHandler()).Run()
	return err
}

type model struct {
	conn    ui.Conn
	screen  *ui.Screen
	sent    int // counts events
	form    form
	size    grid.Size
	fit     grid.Size // as last told to the host
	cramped bool      // the window is too small, so a running game has been paused

	styles  styles
	canvas  *canvas // as last drawn, for clicks
	content string  // the same, rendered

	releases  bool         // the terminal reports keys going up
	waiting   []tea.KeyMsg // see Update
	pressed   *press       // nil while no mouse button is down
	lastClick press
}

// NewModel returns the Bubble Tea model that Run runs.
func NewModel(conn ui.Conn) tea.Model {
	m := &model{conn: conn, styles: styles{}, canvas: newCanvas(grid.Size{})}
	m.form.send = m.send
	return m
}

func (m *model) send(e ui.Event) {
	m.sent++
	m.conn.Send(e)
}

func (m *model) Init() tea.Cmd { return m.nextScreen }

func (m *model) nextScreen() tea.Msg {
	if screen, ok := <-m.conn.Screens; ok && !screen.Bare {
		return screen
	}
	return tea.Quit()
}

// Update holds keys back until the host has answered what came before, since that
// may open the dialog that they are meant for.
func (m *model) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	if key, ok := msg.(tea.KeyMsg); ok {
		m.waiting = append(m.waiting, key)
	} else {
		cmd = m.apply(msg)
	}
	for len(m.waiting) > 0 && m.screen != nil && (m.screen.Live || m.screen.Handled >= m.sent) {
		cmd = tea.Batch(cmd, m.apply(m.waiting[0]))
		m.waiting = m.waiting[1:]
	}
	return m, cmd
}

func (m *model) apply(msg tea.Msg) (cmd tea.Cmd) {
	inDialog := m.form.Dialog != nil
	switch msg := msg.(type) {
	case *ui.Screen:
		m.screen = msg
		m.form.show(msg.Dialog)
		cmd = m.nextScreen
	case tea.WindowSizeMsg:
		m.size = grid.Size{W: msg.Width, H: msg.Height}
	case tea.KeyboardEnhancementsMsg:
		m.releases = msg.SupportsEventTypes()
	case tea.KeyPressMsg:
		cmd = m.keyDown(msg.Key())
		if !inDialog {
			return cmd // the host answers with a screen
		}
	case tea.KeyReleaseMsg:
		m.keyUp(msg.Key())
		return nil
	case tea.PasteMsg:
		if inDialog {
			m.form.insert(msg.Content)
		}
	case tea.MouseClickMsg:
		m.mouseDown(msg.Mouse())
	case tea.MouseReleaseMsg:
		m.mouseUp(msg.Mouse())
	case tea.MouseWheelMsg:
		m.wheel(msg.Mouse())
	case tea.BlurMsg:
		m.send(ui.Event{Kind: ui.Blur})
	default:
		return nil
	}
	m.content = m.draw()
	return cmd
}

func (m *model) draw() string {
	if m.screen == nil {
		return ""
	}
	if stages := m.screen.Stages; stages != nil && stages[0].Board != nil && m.size.W >= smallest.W && m.size.H >= smallest.H {
		if fit := capacity(m.size, stages[0].Board); fit != m.fit {
			m.fit = fit
			m.send(ui.Event{Kind: ui.Fit, Size: fit})
			return m.content
		}
	}
	m.canvas = newCanvas(m.size)
	need := page{m.canvas, m.screen, m.send}.draw()
	wasCramped := m.cramped
	m.cramped = need.W > m.size.W || need.H > m.size.H
	if m.cramped {
		if m.screen.Live && !wasCramped {
			m.send(ui.Event{Kind: ui.Blur})
		}
		return tooSmall(m.size, need)
	}
	if m.form.Dialog != nil {
		m.form.draw(m.canvas)
	}
	return m.canvas.render(m.styles)
}

func (m *model) View() tea.View {
	v := tea.NewView(m.content)
	v.AltScreen = true
	v.ReportFocus = true
	v.MouseMode = tea.MouseModeCellMotion
	// Releases of every key are reported only if every key is an escape code.
	v.KeyboardEnhancements = tea.KeyboardEnhancements{ReportEventTypes: true, ReportAlternateKeys: true, ReportAllKeysAsEscapeCodes: true, ReportAssociatedText: true}
	if m.screen != nil {
		v.WindowTitle = m.screen.Title
	}
	return v
}

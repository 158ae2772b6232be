package room

import (
	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/turn"
)

// News is something that has happened, for a screen to put into words. Its kind
// says which fields count.
type News struct {
	Kind    NewsKind
	Seat    turn.Player
	Name    string
	Text    string
	Help    Help
	Ranking hook.Ranking
	Place   int
	Err     error
}

// A NewsKind is a kind of news.
type NewsKind int

// The kinds.
const (
	Moved       NewsKind = iota // Seat has made the move whose label is Text
	Hinted                      // the hint has come, unless Err
	Studied                     // a review is done, or it or the analysis has failed for Err
	Failed                      // the computer cannot move, for Err
	HourPlayed                  // computers have played for an hour by themselves
	Assisted                    // Help has just taken the game out of the score tables
	Unranked                    // the game has ended, and Help keeps it out
	Ranked                      // Name's Ranking has Place in its table, if not 0; Err may tell of damage
	Seated                      // Name has taken Seat
	Left                        // Name, of Seat, is away
	Back                        // and is there again
	Substituted                 // Text plays Seat, whose weights are not at hand
	HandedOver                  // the computer has taken Seat
	Declined                    // Name has said no
	Unanswered                  // nobody has said anything
	TakenBack                   // a move, by consent
	Rematched                   // a new game has begun, by consent
)

// News returns what has happened since it was last called.
func (c *Client[P, M]) News() []News {
	news := c.news
	c.news = nil
	return news
}

func (c *Client[P, M]) post(news News) { c.news = append(c.news, news) }

func (r *Room[P, M]) post(news News) {
	for _, c := range r.clients {
		if !c.pending {
			c.post(news)
		}
	}
}

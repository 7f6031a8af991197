package locate

import "context"

// askShell has nothing to add: every program gets the user's environment.
func (e Environment) askShell(context.Context) ([]string, error) { return nil, nil }

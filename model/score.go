package model

// Score is one SVM's judgement of an input.
type Score struct {
	Match bool `json:"match"`
	// Margin is the SVM's output less the model's threshold: by default an input matches above zero.
	Margin float64 `json:"margin"`
	// Probability is the calibrated chance that the input is of the class.
	Probability float64 `json:"probability"`
}

// Explanation takes a margin apart: it is the intercept plus all the contributions.
type Explanation struct {
	Intercept float64 `json:"intercept"`
	// Contributions run from the one most for the class to the one most against it.
	Contributions []Contribution `json:"contributions"`
}

// Contribution is how far one feature moved a margin.
type Contribution struct {
	// Feature is a zone and a term, such as "title:review" or "count:prices>=8".
	Feature string  `json:"feature"`
	Value   float64 `json:"value"`
}

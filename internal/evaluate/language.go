package evaluate

// EnglishOrRussian reports whether the case is in one of the papers' languages.
func EnglishOrRussian(c Case) bool { return c.Lang == "en" || c.Lang == "ru" }

// NotEnglishOrRussian reports whether the case is known to be in another language.
func NotEnglishOrRussian(c Case) bool { return c.Lang != "" && !EnglishOrRussian(c) }

// ChineseOrJapanese reports whether the case is in one of the languages that are written without spaces.
func ChineseOrJapanese(c Case) bool { return c.Lang == "zh" || c.Lang == "ja" }

// LanguageAccuracy is the share of the rows that state a language to which the classifier gave the same.
func LanguageAccuracy(r *Report) float64 {
	return r.share(
		func(c Case) bool { return c.CalledLang == c.Lang },
		func(c Case) bool { return c.Lang != "" && !c.langAssumed })
}

package pageclass_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/pageclass"
)

func TestKindsOfFixtures(t *testing.T) {
	c := newClassifier(t, pageclass.Options{})
	for name, want := range map[string]pageclass.Kind{
		"shop-en-product": "product", "shop-ja-product": "product", "shop-ru-catalog": "catalog",
		"review-fr-single": "single", "review-en-affiliate-roundup": "roundup", "other-en-forum": "forum",
	} {
		assert.Equal(t, want, classify(t, c, testpages.Fixture(t, name)).Kind, name)
	}
}

func TestKindBelongsToTheLabel(t *testing.T) {
	kinds := map[string][]pageclass.Kind{}
	for _, h := range newClassifier(t, pageclass.Options{}).Model().Spec().Heads {
		kinds[h.KindOf] = append(kinds[h.KindOf], pageclass.Kind(h.Name))
	}
	for _, o := range []pageclass.Options{
		{}, {Mode: pageclass.Sequential}, {Precision: 0.9999},
		{Mix: pageclass.Mix{Shop: 1e-9, Review: 1e-9}}, {Mix: pageclass.Mix{Shop: 0.001, Review: 0.998}},
		{ShopThreshold: -100}, {ShopThreshold: 100, ReviewThreshold: -100}, {ShopThreshold: 100, ReviewThreshold: 100},
	} {
		c := newClassifier(t, o)
		for _, p := range testpages.Fixtures(t) {
			result := classify(t, c, p)
			assert.Contains(t, kinds[result.Label.String()], result.Kind, "%s under %+v", p.ID, o)
		}
	}
}

func TestMenusAloneMakeNoShop(t *testing.T) {
	const heading = "<h1>%s</h1><p>%s</p>"
	c := newClassifier(t, pageclass.Options{})
	eager := newClassifier(t, pageclass.Options{ShopThreshold: -100})
	menus := regexp.MustCompile(`(?s)(<body.*)<main.*</main>(.*)`)
	for _, hollow := range []struct{ fixture, title, text string }{
		{"shop-en-product", "Page not found", "The page that you asked for has moved. Try the search, or continue shopping."},
		{"shop-en-catalog", "Just a moment...", "We are checking your browser before you enter the store. This takes a few seconds."},
		{"shop-en-product", "Copper Larder", ""},
		{"shop-ru-product", "Страница не найдена", "Возможно, товар снят с продажи. Вернитесь в каталог или воспользуйтесь поиском."},
		{"shop-ru-catalog", "Подтвердите, что вы не робот", "С вашего адреса поступает слишком много запросов к нашему магазину."},
		{"shop-ru-product", "Магазин", ""},
		{"shop-de-product", "Seite nicht gefunden", "Die Seite ist leider nicht mehr da. Nutzen Sie die Suche oder kaufen Sie weiter ein."},
		{"shop-de-product", "Zugriff verweigert", "Bitte bestätigen Sie, dass Sie ein Mensch sind, um mit dem Einkauf fortzufahren."},
		{"shop-de-product", "Lichtkontor Auental", ""},
	} {
		t.Run(hollow.fixture+"/"+hollow.title, func(t *testing.T) {
			around := menus.FindStringSubmatch(string(testpages.Fixture(t, hollow.fixture).HTML))
			require.NotNil(t, around)
			content, reason := fmt.Sprintf(heading, hollow.title, hollow.text), "an error page or a bot wall"
			if hollow.text == "" {
				content, reason = `<div id="app"></div>`, "too little text"
			}
			p := testpages.Page{HTML: fmt.Appendf(nil, "<title>%s</title>%s<main>%s</main>%s", hollow.title, around[1], content, around[2])}

			assert.Contains(t, []pageclass.Label{pageclass.Other, pageclass.Unknown}, classify(t, c, p).Label)
			result := classify(t, eager, p)
			assert.Equal(t, pageclass.Unknown, result.Label, "whatever the threshold")
			assert.Contains(t, result.Reason, reason)
			assert.Empty(t, result.Kind)
		})
	}
}

func TestEntryOfOneLanguageCountsOnlyThere(t *testing.T) {
	const page = "<title>Quillon H2</title><h2>Testurteil</h2><p>Quillon Tarnwick Lumbeck Orvelle Auental Arco Copper Larder</p>"
	c := newClassifier(t, pageclass.Options{})
	for lang, want := range map[string]bool{"de": true, "fr": false, "en": false} {
		e, err := c.Explain(strings.NewReader(page), pageclass.Page{Lang: lang})
		require.NoError(t, err)
		counted := false
		for _, contribution := range e.WhyReview.Contributions {
			counted = counted || strings.Contains(contribution.Feature, "verdict")
		}
		assert.Equal(t, want, counted, lang)
	}
}

package result

import "strings"

// The model-written word lists of [Product.Key], spelt as keyWords gives them: й is и, and ß is ss.
var (
	legalForms = strings.Fields(`ag bv co corp corporation gmbh inc kg limited llc ltd plc sa srl ооо`)

	// units leave out single letters, since "5G" and "750W" name models.
	units = strings.Fields(`cm gb hz inch inches kg lb lbs mah mb ml mm oz pack pc pcs tb zoll гб кг мл мм см тб шт`)

	// editions make another model even after a comma or a dash.
	editions = strings.Fields(`2nd 3rd 4th air gen ii iii iv lite max mini mk2 mkii plus pro se ultra v2 v3 xl`)

	// descriptions are colours and words for goods. None names an accessory or an edition.
	descriptions = strings.Fields(`
		beige black blue brown gold gray green grey orange pink purple red silver white yellow
		blau grau grun rot schwarz silber weiss blanc bleu gris noir rouge azul blanco negro rojo
		bianco nero branco preto biały czarny wit zwart beyaz siyah
		белыи зеленыи красныи серебристыи серыи синии черныи белая черная белые черные білии чорнии

		bluetooth canceling cancelling cordless digital ear electric gaming in mechanical mirrorless noise on over
		portable robot smart stainless steel true unlocked wired wireless
		kabellos kabellose inalambricos беспроводная беспроводнои беспроводные игровая игровои электрическии

		blender camera dishwasher drone earbuds earphones ebike headphone headphones headset kettle keyboard laptop
		monitor mouse notebook phone printer projector router scooter smartphone smartwatch soundbar speaker
		tablet television toaster tv vacuum
		drucker fernseher kamera kopfhorer lautsprecher maus staubsauger tastatur wasserkocher
		aspirateur bouilloire casque ecouteurs enceinte altavoz aspiradora auriculares portatil cuffie
		czajnik słuchawki smartfon koptelefoon kulaklık
		видеокарта клавиатура колонка монитор мышь навушники наушники ноутбук планшет принтер пылесос
		роутер смартфон телевизор фотоаппарат чаиник`)
)

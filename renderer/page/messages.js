// Every message between Python and this script. renderer/messages.py states the same types, and says what they mean.

/** @typedef {"canvas" | "fade" | "panel" | "veil" | "line" | "field"} Place */

/** @typedef {"" | "::placeholder" | "::before" | "::after" | "fill" | "letters"} Part */

/**
 * @typedef {object} Face
 * @property {string} family
 * @property {string} source
 * @property {string} weight
 * @property {string} style
 */

/**
 * @typedef {object} BlockEdits
 * @property {string} text
 * @property {Array<[string, string, boolean]>} edits
 */

/**
 * @typedef {object} Carried
 * @property {Record<string, string>} local
 * @property {Record<string, string>} session
 * @property {string} cookies
 */

/**
 * @typedef {object} Config
 * @property {string} host
 * @property {"light" | "dark" | null} mode
 * @property {boolean} fullPage
 * @property {boolean} hasCode
 * @property {string} layout
 * @property {string} skin
 * @property {Array<Face>} faces
 * @property {Record<string, BlockEdits>} edits
 * @property {Carried} [carried]
 */

/**
 * @typedef {object} Progress
 * @property {string} url
 * @property {string} destination
 * @property {boolean} storyHasEnded
 * @property {string} storyFailure
 */

/**
 * @typedef {object} Aim
 * @property {number} x
 * @property {number} y
 * @property {string} cover
 * @property {boolean} disabled
 * @property {Array<[string, string]> | null} options
 */

/**
 * @typedef {object} ReportedBlock
 * @property {string} key
 * @property {string} selector
 * @property {string} text
 * @property {number} count
 * @property {boolean} root
 */

/**
 * @typedef {object} Reads
 * @property {boolean} layout
 * @property {boolean} colours
 * @property {boolean} canvas
 */

/**
 * @typedef {object} Settled
 * @property {Reads} reads
 * @property {number} outcome
 * @property {Array<ReportedBlock>} blocks
 * @property {Record<string, string>} values
 * @property {string} font
 * @property {Array<string>} iconFonts
 * @property {Array<string>} errors
 * @property {Array<string>} blocked
 * @property {Array<string>} contexts
 */

/**
 * @typedef {object} FailedElement
 * @property {string} url
 * @property {"script" | "stylesheet"} kind
 * @property {"needed" | "background" | "hint"} role
 */

/**
 * @typedef {object} AwaitedRequest
 * @property {string} url
 * @property {string} method
 */

/**
 * @typedef {object} LostFont
 * @property {string} family
 * @property {Array<string>} urls
 */

/**
 * @typedef {object} Needs
 * @property {Array<FailedElement>} failed
 * @property {Array<AwaitedRequest>} awaited
 * @property {Array<LostFont>} fonts
 * @property {Array<string>} logged
 * @property {boolean} isEmpty
 * @property {string} text
 */

/**
 * @typedef {object} NeedsQuery
 * @property {Array<string>} families
 * @property {boolean} hasFaults
 */

/**
 * @typedef {object} Extent
 * @property {number} left
 * @property {number} height
 */

/**
 * @typedef {object} Preparation
 * @property {Record<string, BlockEdits>} edits
 * @property {string} dyes
 * @property {boolean} marking
 * @property {boolean} keeps
 */

/**
 * @typedef {object} Tint
 * @property {string} colour
 * @property {Place | null} place
 * @property {number} weight
 */

/**
 * @typedef {object} TracedFill
 * @property {string} colour
 * @property {Place | null} place
 * @property {boolean} flat
 * @property {number} count
 * @property {number} largest
 */

/**
 * @typedef {object} Picture
 * @property {string} name
 * @property {string} value
 * @property {boolean} large
 */

/**
 * @typedef {object} TracedText
 * @property {number} mark
 * @property {Part} part
 * @property {string} ink
 * @property {Array<Tint>} grounds
 * @property {boolean} pictured
 * @property {boolean} ornament
 * @property {number} count
 * @property {number} characters
 * @property {number} room
 * @property {number} opacity
 * @property {boolean} doubtful
 * @property {Picture | null} picture
 */

/**
 * @typedef {object} Traced
 * @property {Array<TracedFill>} fills
 * @property {Array<TracedText>} texts
 * @property {Array<Array<string>>} blends
 * @property {Array<Tint>} canvas
 */

/**
 * @typedef {object} Prepared
 * @property {Traced | null} traced
 * @property {boolean} sticky
 * @property {string} [state]
 * @property {number} [shape]
 */

/**
 * @typedef {object} SkinChange
 * @property {string} css
 * @property {Array<Face> | null} faces
 * @property {string | null} state
 */

/**
 * @typedef {object} Hiding
 * @property {boolean} on
 * @property {boolean} [waits]
 */

/**
 * @typedef {object} BoxQuery
 * @property {Array<string>} selectors
 * @property {boolean} onPage
 */

/**
 * @typedef {object} TextQuery
 * @property {boolean} wholePage
 * @property {boolean} checksCover
 */

/**
 * @typedef {object} ShownText
 * @property {string} text
 * @property {number} number
 * @property {boolean} covered
 * @property {string} ink
 * @property {number} opacity
 * @property {[number, number, number, number]} box
 */

/**
 * @typedef {object} MeasuredStyle
 * @property {string} where
 * @property {Array<number>} keys
 * @property {Array<string>} under
 * @property {string} [ink]
 * @property {string} [fill]
 * @property {string} [stroke]
 * @property {string} [gradient]
 * @property {Array<[number, string]>} [lines]
 * @property {string} [shadow]
 * @property {string} [radius]
 * @property {string} [spacing]
 * @property {string} [font]
 */

/**
 * @typedef {object} MeasuredRun
 * @property {string} text
 * @property {string} ink
 * @property {number} opacity
 * @property {[number, number, number, number]} box
 */

/**
 * @typedef {object} MeasuredClip
 * @property {string} text
 * @property {string} where
 * @property {number} pixels
 * @property {boolean} ellipsis
 */

/**
 * @typedef {object} MeasuredTarget
 * @property {string} where
 * @property {number} width
 * @property {number} height
 */

/**
 * @typedef {object} Measured
 * @property {string} text
 * @property {string} structure
 * @property {string} labels
 * @property {number} marks
 * @property {Array<MeasuredStyle>} styles
 * @property {Array<MeasuredRun>} runs
 * @property {Array<MeasuredClip>} clipped
 * @property {Array<MeasuredTarget>} targets
 * @property {number} overflow
 */

/**
 * @typedef {object} CopiedSheet
 * @property {string} url
 * @property {string | null} text
 */

/**
 * @typedef {object} CopiedElement
 * @property {string} tag
 * @property {string | null} namespace
 * @property {Record<string, string>} attributes
 * @property {Record<string, string>} files
 * @property {Record<string, number | boolean>} state
 * @property {CopiedSheet | null} sheet
 * @property {Array<CopiedElement | string>} children
 * @property {Array<CopiedElement | string> | null} shadow
 * @property {Array<CopiedSheet>} adopted
 */

/**
 * @typedef {object} CopiedDocument
 * @property {string} base
 * @property {boolean} hasDoctype
 * @property {Record<string, string>} storage
 * @property {Array<CopiedSheet>} adopted
 * @property {CopiedElement} root
 */

/**
 * @typedef {object} SavedElement
 * @property {string} tag
 * @property {Record<string, string>} attributes
 * @property {Array<SavedElement | string>} children
 * @property {string} [namespace]
 * @property {Record<string, number | boolean>} [state]
 * @property {Array<SavedElement | string>} [shadow]
 * @property {Array<string>} [adopted]
 */

/**
 * @template Given, Result
 * @typedef {(given: Given) => [Result] extends [null] ? void | Promise<void> : Result | Promise<Result>} Command
 */

/**
 * @typedef {object} Commands
 * @property {Command<number, Progress>} advance
 * @property {Command<null, Carried>} carry
 * @property {Command<null, string>} shownText
 * @property {Command<boolean, null>} mutePointer
 * @property {Command<null, Settled>} settle
 * @property {Command<NeedsQuery, Needs>} needs
 * @property {Command<Preparation, Prepared>} prepare
 * @property {Command<SkinChange, boolean>} changeSkin
 * @property {Command<[string, string] | null, null>} markCorners
 * @property {Command<Hiding, null>} setHidden
 * @property {Command<BoxQuery, Array<Array<[number, number, number, number]> | null>>} boxes
 * @property {Command<TextQuery, Array<ShownText>>} shownTexts
 * @property {Command<Array<[number, string]>, null>} mendTexts
 * @property {Command<null, Extent>} extent
 * @property {Command<null, number>} webglShare
 * @property {Command<string, string>} snapshot
 */

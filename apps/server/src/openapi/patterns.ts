import { ACCOUNT_ID_PATTERN } from '#platform';

/* The server's rules for text, as the document's patterns. JSON Schema matches them by code point. */

/** No NUL and no lone surrogate. */
export const TEXT = String.raw`^[^\x00\uD800-\uDFFF]*$`;

const PRINTABLE = String.raw`[^\x00-\x1F\x7F-\x9F\uD800-\uDFFF]`;

/** No control character and no lone surrogate. */
export const PRINTABLE_TEXT = `^${PRINTABLE}*$`;

/** Not `.` or `..`, which a URL cannot hold as a part of its path. */
export const ACCOUNT_ID = ACCOUNT_ID_PATTERN.source.replace('^', String.raw`^(?!\.\.?$)`);

const MONTH_AND_DAY = String.raw`(0[1-9]|1[0-2])-?(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-?(29|30)|(0[13578]|1[02])-?31`;
const LEAP_YEAR = String.raw`\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00`;
const DAY = String.raw`(\d{4}-?(${MONTH_AND_DAY})|(${LEAP_YEAR})-?02-?29)`;
const HOUR = String.raw`([01]\d|2[0-3])`;
const CLOCK = String.raw`${HOUR}:?[0-5]\d(:?([0-5]\d|60)([.,]\d+)?)?`;
const ZONE = String.raw`([Zz]|[+-]${HOUR}(:?[0-5]\d)?)`;

/** A time that exists, with a zone. On the first and the last day of the range, an offset could lead out of it. */
export const TIME = `^(?!0000|(0001-?01-?01.*[+]|9999-?12-?31.*-))${DAY}[Tt ]${CLOCK} ?${ZONE}$`;

/** A message's `timestamp`: a `TIME` that is not before the year 2000. */
export const TIMESTAMP = `^(?![01]|2000-?01-?01.*[+])${TIME.slice(1)}`;

const BYTE = String.raw`(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const HOST = String.raw`([\w-]{1,63}\.)*[A-Za-z][\w-]{0,62}\.?|(${BYTE}\.){3}${BYTE}|\[[\dA-Fa-f:.]+\]`;
const PORT = String.raw`[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5]`;

/** With its host in ASCII. Whether that host may be sent to is each server's own setting. */
export const WEBHOOK_URL = String.raw`^https?://([\w.~%!$&'()*+,;=:-]+@)?(${HOST})(:(${PORT}))?([/?#]${PRINTABLE}*)?$`;

/** For a browser to open, so without a user name. */
export const PAGE_URL = String.raw`^https?://(${HOST})(:(${PORT}))?([/?#][!-~]*)?$`;

export const HEADER_NAME = "^[\\w!#$%&'*+.^`|~-]{1,128}$";
export const HEADER_VALUE = String.raw`^[\t -~]*$`;

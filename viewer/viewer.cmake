# Puts the style and scripts of HTML reports into libwideberth_io.
